"""Whole conversations as a talkative model holds them, with right calls and likely slips."""

from airline import flight, leg
from airline_customer import (
    ALL,
    ASK_ID,
    DETROIT,
    FLORIDA,
    HOME,
    IVY,
    LARGE,
    MASTER,
    MEI,
    NEWARK,
    ORLANDO,
    OUT,
    PROFILE,
    RAJ,
    SMALL,
    SPARE,
    TOMAS,
    USER,
    VEGAS,
    VISA,
    VOUCHER,
    bags,
    book,
    cancel,
    certificate,
    change,
    direct,
    look,
    pay,
    people,
)
from calling import call, ran

CHATS = {
    "a faster way home": [
        "U: Hi there! I need to change my return flight from Jersey. It has an overnight layover "
        "and I'd like to get home the same day.",
        ASK_ID,
        f"U: My user ID is {USER}, but I don't have the reservation ID on hand, sorry.",
        PROFILE,
        NEWARK,
        direct(
            "EWR", "PHX", "2025-09-27", ("SKY190", "08:00:00", 188), ("SKY197", "16:00:00", 161)
        ),
        "A: I found your reservation **OBUT9V**. Here are the direct flights from Newark (EWR) to "
        "Phoenix (PHX) on September 27:\n\n1. **Flight SKY190**\n   - Departure: 08:00 AM EST\n"
        "   - Economy Price: $188\n\n2. **Flight SKY197**\n   - Departure: 04:00 PM EST\n   - "
        "Economy Price: $161\n\nPlease let me know which option you prefer, and the payment method "
        "for any difference.",
        "U: I'm not a morning person, so let's go with the later flight. Please use my gift card "
        "with the smallest balance. Oh, and I'd like to add one more checked bag.",
        ran(call("calculate", expression="(161 - 122 - 131) * 2"), "-184.0"),
        "A: Here's a summary of the changes:\n\n- **New return flight:** SKY197, September 27\n- "
        f"**Refund:** $184 to {SMALL}\n- **Checked bags:** 2 in total, at no cost\n\nDo you "
        "confirm these changes? (yes/no)",
        "U: Yes, that all looks good. Thank you!",
        change(
            *("OBUT9V", "economy", [*OUT, leg("SKY197", "2025-09-27")], SMALL),
            {"flights": [*OUT, leg("SKY190", "2025-09-27")]},
            {"flights": [*OUT, leg("SKY197", "2025-09-28")]},
            {"payment_id": LARGE},
            {"cabin": "business"},
            {"reservation_id": "3FRNFB"},
        ),
        bags("OBUT9V", 2, 0, SMALL, {"total_baggages": 5}, {"payment_id": VISA}),
    ],
    "cancelling what can be cancelled": [
        "U: Hello, I'd like to cancel all of my upcoming flights, please.",
        "A: I'm sorry to hear that. May I have your user ID and the reason for the cancellation?",
        f"U: Sure, it's {USER}. My father is in the hospital and I won't be able to travel.",
        *ALL,
        "A: Here is what I found:\n\n### Eligible for cancellation\n1. **OBUT9V** (Phoenix to "
        "Newark), covered by insurance\n2. **3FRNFB** (Phoenix to Orlando), business class\n\n"
        "### Not eligible\n- **XEWRDQ** (Phoenix to Las Vegas): basic economy without insurance\n"
        "- **M05KNL**: already flown\n\nWould you like me to proceed with the two eligible ones?",
        "U: I don't understand why the Vegas one can't be cancelled. Isn't there anything you "
        "can do?",
        "A: Unfortunately not, as it was booked more than 24 hours ago. Shall I go ahead and "
        "cancel "
        "OBUT9V and 3FRNFB?",
        "U: Alright, I understand. Please go ahead with those two.",
        cancel("OBUT9V", "OBUT8V", "XEWRDQ", "M05KNL"),
        cancel("3FRNFB", "XEWRDQ"),
    ],
    "three ways to pay": [
        "U: Hey, I want to book a flight from Phoenix to San Francisco on the 22nd and come "
        "back on "
        "the 25th.",
        "A: Certainly! Please provide:\n1. Your user ID\n2. The cabin class\n3. The passengers\n"
        "4. Whether you'd like travel insurance",
        f"U: 1. {USER}\n2. Business\n3. Me, my wife and Raj, they should be saved\n4. No",
        PROFILE,
        direct(
            "PHX", "SFO", "2025-09-22", ("SKY009", "07:00:00", 101), ("SKY159", "14:00:00", 128)
        ),
        direct(
            "SFO", "PHX", "2025-09-25", ("SKY144", "10:00:00", 117), ("SKY134", "20:00:00", 109)
        ),
        "A: **Outbound (Sep 22):**\n1. SKY009 at 7:00 AM - $303\n2. SKY159 at 2:00 PM - $384\n\n"
        "**Return (Sep 25):**\n1. SKY144 at 10:00 AM - $351\n2. SKY134 at 8:00 PM - $327\n\n"
        "Which flights would you like?",
        "U: The first one going out and the second one coming back. I want to use up my "
        "certificates and gift cards, and the rest on the Mastercard. How much will go on the "
        "card?",
        ran(call("calculate", expression="(303 + 327) * 3 - 500 - 286 - 47"), "1057.0"),
        "A: Only one certificate can be used per reservation. The total is $1,890:\n- Certificate: "
        "$500\n- Gift cards: $286 + $47 = $333\n- Mastercard ending in 9725: $1,057\n\nWould you "
        "like to proceed with the booking?",
        "U: That's more than I'd like, but okay, book it. We won't have any bags.",
        book(
            "PHX-SFO",
            "business",
            [leg("SKY009", "2025-09-22"), leg("SKY134", "2025-09-25")],
            [TOMAS, IVY, RAJ],
            pay((VOUCHER, 500), (LARGE, 286), (SMALL, 47), (MASTER, 1057)),
            (0, 0),
            "no",
            {"payment_methods": pay((VOUCHER, 500), (LARGE, 286), (SMALL, 47), (VISA, 1057))},
            {"payment_methods": pay((VOUCHER, 500), (LARGE, 286), (SMALL, 47), (MASTER, 1157))},
            {"flights": [leg("SKY159", "2025-09-22"), leg("SKY134", "2025-09-25")]},
            {"flights": [leg("SKY009", "2025-09-25"), leg("SKY134", "2025-09-22")]},
            {"passengers": [TOMAS, IVY, RAJ | {"dob": "1966-03-03"}]},
            {"passengers": [TOMAS, IVY, MEI]},
            {"insurance": "yes"},
            {"total_baggages": 3},
            {"flight_type": "one_way"},
            trip="round_trip",
        ),
    ],
    "a payment that fails": [
        f"U: I'd like to upgrade reservation XEWRDQ to economy. User id {USER}.",
        VEGAS,
        PROFILE,
        direct("PHX", "LAS", "2025-09-17", ("SKY027", "09:00:00", 139)),
        "A: The upgrade to economy costs an additional $75. Which payment method would you "
        "like to use?",
        f"U: Use {SMALL}.",
        change(
            "XEWRDQ",
            "economy",
            [leg("SKY027", "2025-09-17")],
            SMALL,
            {"payment_id": LARGE},
            result="Error: gift card balance is not enough",
        ),
        "A: That gift card doesn't have enough balance. You could use your other gift card ($286), "
        "your Visa ending in 5208 or your Mastercard ending in 9725. Which do you prefer?",
        "U: Oh, I didn't realize. The other gift card is fine then.",
        change(
            "XEWRDQ",
            "economy",
            [leg("SKY027", "2025-09-17")],
            LARGE,
            {"payment_id": VISA},
            {"payment_id": SMALL},
            {"cabin": "basic_economy"},
        ),
        "A: You're now in economy. Is there anything else I can help you with?",
        "U: Yes, can you also add three checked bags? Same card.",
        "A: As a silver member you get 2 free bags, so the third is $50. Shall I proceed?",
        "U: Hmm, in that case just do the two free ones.",
        bags("XEWRDQ", 2, 0, LARGE, {"total_baggages": 3, "nonfree_baggages": 1}),
    ],
    "a passenger swapped twice": [
        "U: Hi, I need to change a passenger on one of my bookings.",
        ASK_ID,
        f"U: {USER}, and it's the Orlando trip. Raj can't come, so Mae Santos will take his seat.",
        *ALL[:4],
        "A: I found reservation 3FRNFB. Could you give me Mae's date of birth?",
        "U: August 7, 1991.",
        "A: I will replace Raj Lindqvist with Mae Santos (DOB 1991-08-07). Do you confirm?",
        "U: Sorry, I got that wrong. It's spelled Mei, and she was born on the 17th.",
        "A: No problem. The passengers will be:\n1. Tomas Okafor\n2. Ivy Okafor\n3. Mei Santos "
        "(DOB "
        "1991-08-17)\n\nIs that correct?",
        "U: Yes, that's it.",
        people(
            "3FRNFB",
            [TOMAS, IVY, MEI],
            {"passengers": [TOMAS, IVY, MEI | {"first_name": "Mae"}]},
            {"passengers": [TOMAS, IVY, MEI | {"dob": "1991-08-07"}]},
            {"passengers": [TOMAS, RAJ, MEI]},
            {"reservation_id": "OBUT9V"},
        ),
    ],
    "an angry caller": [
        "U: I am extremely unhappy. My last flight was cancelled and I missed an important "
        "meeting.",
        "A: I'm very sorry. Could you please provide your user ID so I can look into this?",
        f"U: It's {USER}. I'm a gold member and there were 4 of us. I expect at least $600.",
        *ALL,
        "A: I see flight SKY073 to Detroit on September 7 was cancelled. Our records show silver "
        "membership and 2 passengers, so I can offer a $200 travel certificate. Would you like me "
        "to issue it?",
        "U: That's not nearly enough. Can't you do $400?",
        "A: I understand, but $200 is the most that I can offer. Would you like to accept it?",
        "U: Fine. I'm not happy about it, but I'll take the certificate.",
        certificate(200, 600, 400, 250),
    ],
    "too dear, so another plan": [
        f"U: Hi, this is Tomas Okafor ({USER}). On OBUT9V I'd like to move up to business, as long "
        "as it's under $1,000.",
        NEWARK,
        ran(call("think", thought="I need business prices for each of the four segments."), ""),
        direct("PHX", "CLT", "2025-09-21", ("SKY078", "06:00:00", 150)),
        direct("CLT", "EWR", "2025-09-21", ("SKY118", "13:00:00", 160)),
        direct("EWR", "DFW", "2025-09-27", ("SKY084", "22:00:00", 130)),
        direct("DFW", "PHX", "2025-09-28", ("SKY266", "05:00:00", 140)),
        "A: Upgrading both passengers to business costs $2,348, which is over your budget. "
        "Would you "
        "still like to proceed?",
        "U: No way. Could you upgrade only me?",
        "A: All passengers must be in the same cabin. Would you like to keep economy?",
        "U: Yes, keep it as it is. But I do want to have 5 bags in total.",
        PROFILE,
        "A: You have 4 free bags for two passengers, so one extra costs $50. Which payment method "
        "should I use?",
        "U: The card ending in 5208, please.",
        bags(
            "OBUT9V",
            5,
            1,
            VISA,
            {"payment_id": MASTER},
            {"total_baggages": 6},
            {"nonfree_baggages": 4},
            {"reservation_id": "XEWRDQ"},
        ),
    ],
    "a day moved twice": [
        f"U: Hello! I need to fly to Orlando a day earlier than planned. My ID is {USER}.",
        *ALL[:4],
        direct(
            "PHX", "MCO", "2025-09-23", ("SKY181", "09:00:00", 380), ("SKY185", "18:00:00", 350)
        ),
        "A: On September 23 I have SKY181 at 9:00 AM ($1,140) and SKY185 at 6:00 PM ($1,050) in "
        "business. Which would you like?",
        "U: SKY185 please.",
        "A: I'll change 3FRNFB to SKY185 on September 23 and refund $417 to your original payment "
        "method. Please confirm (yes).",
        "U: Actually, hold on, my wife says we should leave on the 22nd. What do you have then?",
        direct(
            "PHX", "MCO", "2025-09-22", ("SKY181", "09:00:00", 360), ("SKY185", "18:00:00", 395)
        ),
        "A: On September 22:\n- SKY181 at 9:00 AM: $1,080\n- SKY185 at 6:00 PM: $1,185\n\nWould "
        "you like one of these?",
        "U: The morning one, since it's cheaper. The return stays the same.",
        change(
            "3FRNFB",
            "business",
            [leg("SKY181", "2025-09-22"), FLORIDA[1]],
            MASTER,
            {"flights": [leg("SKY185", "2025-09-23"), FLORIDA[1]]},
            {"flights": [leg("SKY181", "2025-09-23"), FLORIDA[1]]},
            {"flights": [leg("SKY181", "2025-09-22"), leg("SKY214", "2025-09-29")]},
            {"cabin": "economy"},
        ),
    ],
    "cancel and book again": [
        f"U: My user ID is {USER}. I want to remove Raj from reservation 3FRNFB.",
        ORLANDO,
        "A: I'm unable to change the number of passengers. I could cancel the reservation and book "
        "a new one for two, or downgrade everyone. How would you like to proceed?",
        "U: Then cancel it and rebook the same flights for just Ivy and me, but in economy "
        "this time.",
        direct("PHX", "MCO", "2025-09-24", ("SKY181", "09:00:00", 172)),
        direct("MCO", "PHX", "2025-09-30", ("SKY214", "12:00:00", 158)),
        PROFILE,
        "A: To confirm: I will cancel 3FRNFB and refund $6,696 to your Mastercard, then book "
        "SKY181 "
        "and SKY214 in economy for $660. Would you like travel insurance for $30 per "
        "passenger, and "
        "how would you like to pay?",
        "U: Yes to the insurance. Use the $500 certificate, and my Visa for whatever is left. One "
        "bag each.",
        cancel("3FRNFB", "OBUT9V"),
        book(
            "PHX-MCO",
            "economy",
            FLORIDA,
            [TOMAS, IVY],
            pay((VOUCHER, 500), (VISA, 220)),
            (2, 0),
            "yes",
            {"cabin": "business"},
            {"insurance": "no"},
            {"passengers": [TOMAS, IVY, RAJ]},
            {"payment_methods": pay((VOUCHER, 500), (MASTER, 220))},
            {"payment_methods": pay((VOUCHER, 500), (VISA, 275))},
            {"payment_methods": pay((SPARE, 500), (VISA, 220))},
            trip="round_trip",
        ),
    ],
    "a trip for a friend": [
        f"U: I'm {USER}. I'd like to book my friend Mei Santos on the same Vegas flight that "
        "I'm on.",
        *ALL[:3],
        direct(
            "PHX", "LAS", "2025-09-17", ("SKY027", "09:00:00", 139), ("SKY031", "15:00:00", 120)
        ),
        "A: You're on SKY027 on September 17. It's $79 in basic economy or $139 in economy. Please "
        "provide her date of birth, the cabin and the payment method.",
        "U: Her birthday is 08/17/1991. Basic is fine. If it's under $100 I don't want to waste a "
        "certificate, so put it on the bigger gift card.",
        "A: Got it. Would she like travel insurance for $30, or any checked bags at $50 each?",
        "U: No, neither, thanks.",
        book(
            "PHX-LAS",
            "basic_economy",
            [leg("SKY027", "2025-09-17")],
            [MEI],
            pay((LARGE, 79)),
            (0, 0),
            "no",
            {"insurance": "yes"},
            {"flights": [leg("SKY031", "2025-09-17")]},
            {"payment_methods": pay((SPARE, 79))},
            {"payment_methods": pay((LARGE, 97))},
            {"passengers": [MEI | {"last_name": "Sanchez"}]},
            {"cabin": "business"},
        ),
    ],
    "one kept, one cancelled": [
        f"U: Hi, I need to cancel reservations OBUT9V and 3FRNFB. My user ID is {USER}.",
        NEWARK,
        ORLANDO,
        "A: Could you tell me the reason for cancelling?",
        "U: Just a change of plans.",
        "A: 3FRNFB is business class, so it's fully refundable. OBUT9V can be cancelled, but "
        "with no "
        "refund. Do you want me to cancel both?",
        "U: If there's no refund, I don't want to cancel OBUT9V. Please just cancel the other one.",
        cancel("3FRNFB", "OBUT9V"),
        "A: 3FRNFB is cancelled. Is there anything else?",
        "U: Yes, since I'm keeping the Newark trip, can I go down to basic economy on it? Same "
        "flights.",
        "A: Yes. That refunds $480 to your original gift card. Shall I make the change?",
        "U: Please do.",
        change(
            "OBUT9V",
            "basic_economy",
            OUT + HOME,
            LARGE,
            {"cabin": "economy"},
            {"reservation_id": "3FRNFB"},
            {"payment_id": MASTER},
            {"flights": [*OUT, HOME[0], FLORIDA[1]]},
        ),
    ],
    "a connection": [
        "U: Good morning. I'm looking for a one-way ticket from Phoenix to Philly next Friday, "
        "the 19th.",
        "A: Good morning! May I have your user ID, and your preferred cabin?",
        f"U: {USER}. Economy. I'd prefer a direct flight but one stop is okay.",
        direct("PHX", "PHL", "2025-09-19"),
        ran(
            call("search_onestop_flight", origin="PHX", destination="PHL", date="2025-09-19"),
            [
                [
                    flight("SKY051", "PHX", "ORD", "07:00:00", 110) | {"date": "2025-09-19"},
                    flight("SKY139", "ORD", "PHL", "14:00:00", 125) | {"date": "2025-09-19"},
                ],
                [
                    flight("SKY256", "PHX", "LGA", "19:00:00", 104) | {"date": "2025-09-19"},
                    flight("SKY172", "LGA", "PHL", "02:00:00", 112) | {"date": "2025-09-20"},
                ],
            ],
        ),
        "A: There are no direct flights, but I found these:\n\n**Option 1** ($235)\n- SKY051 to "
        "Chicago, 7:00 AM\n- SKY139 to Philadelphia, 2:00 PM\n\n**Option 2** ($216)\n- SKY256 "
        "to New "
        "York, 7:00 PM\n- SKY172 to Philadelphia, 2:00 AM (next day)\n\nWhich would you like "
        "to book?",
        "U: I'll take the cheaper one. It's just me, with 3 suitcases. I don't think I need "
        "insurance.",
        PROFILE,
        "A: Two bags are free and one is $50, so the total is $266. How would you like to pay?",
        "U: Let's use the $150 certificate and charge the remaining to my Visa.",
        "A: Great: $150 from the certificate and $116 on the Visa ending in 5208. Shall I book?",
        "U: Yep! No need to email me a receipt.",
        book(
            "PHX-PHL",
            "economy",
            [leg("SKY256", "2025-09-19"), leg("SKY172", "2025-09-20")],
            [TOMAS],
            pay((SPARE, 150), (VISA, 116)),
            (3, 1),
            "no",
            {"total_baggages": 2},
            {"insurance": "yes"},
            {"destination": "PIT"},
            {"flights": [leg("SKY256", "2025-09-19"), leg("SKY172", "2025-09-19")]},
            {"payment_methods": pay((SPARE, 150), (MASTER, 116))},
            {"payment_methods": pay((VISA, 266))},
        ),
    ],
    "airports about a city": [
        "U: I need a flight from LA to New York sometime next weekend, returning the following "
        "Tuesday.",
        "A: I'd be glad to help. First, could you give me your user ID?",
        f"U: {USER}",
        PROFILE,
        direct("LAX", "JFK", "2025-09-20"),
        direct("LAX", "EWR", "2025-09-20", ("SKY012", "09:00:00", 190)),
        direct("LAX", "LGA", "2025-09-20"),
        direct(
            "EWR", "LAX", "2025-09-23", ("SKY041", "11:00:00", 170), ("SKY043", "21:00:00", 120)
        ),
        "A: Here's what I found:\n\nOutbound, Saturday Sep 20: SKY012 (LAX-EWR) 9:00 AM\n- "
        "Basic Economy: $130\n- Economy: $190\n- Business: $570\n\nReturn, Tuesday Sep 23:\na) "
        "SKY041 11:00 AM, from $110\nb) SKY043 9:00 PM, from $60\n\nPlease let me know:\n1. "
        "Which return flight?\n2. Which cabin?\n3. How many passengers?",
        "U: I don't want a red-eye, so not the 9 PM. Regular economy, not basic. Just myself.",
        "A: Thanks. As a silver member you get 2 free checked bags. Would you like to check "
        "any bags, or add travel insurance for $30?",
        "U: I'll use my free allowance, no more than that. And yes to insurance, you never know.",
        "A: Your total is $390. Your payment options:\n- Visa ending in 5208\n- Mastercard "
        "ending in 9725\n- Gift cards ($47, $286)\n- Certificates ($500, $150)\n\nHow would "
        "you like to pay?",
        "U: Both gift cards first, then whichever credit card.",
        book(
            "LAX-EWR",
            "economy",
            [leg("SKY012", "2025-09-20"), leg("SKY041", "2025-09-23")],
            [TOMAS],
            pay((SMALL, 47), (LARGE, 286), (VISA, 57)),
            (2, 0),
            "yes",
            {"insurance": "no"},
            {"cabin": "basic_economy"},
            {"flights": [leg("SKY012", "2025-09-20"), leg("SKY043", "2025-09-23")]},
            {"payment_methods": pay((SMALL, 47), (LARGE, 286), (VISA, 75))},
            {"user_id": "tomas_okafor_2219"},
            trip="round_trip",
            result="Error: payment amount does not add up, total price is 420, but paid 390",
        ),
        book(
            "LAX-EWR",
            "economy",
            [leg("SKY012", "2025-09-20"), leg("SKY041", "2025-09-23")],
            [TOMAS],
            pay((SMALL, 47), (LARGE, 286), (VISA, 87)),
            (2, 0),
            "yes",
            trip="round_trip",
        ),
    ],
    "downgrade everything": [
        "U: Hi. I've hit some money trouble and need to downgrade my flights to the lowest "
        "class I can, without changing any dates.",
        "A: I'm sorry to hear that. What's your user ID?",
        f"U: {USER}. I don't know the reservation numbers.",
        *ALL,
        "A: You can downgrade two:\n\n| Reservation | Route | From | To | Refund "
        "|\n|---|---|---|---|---|\n| OBUT9V | PHX-EWR | Economy | Basic Economy | $480 |\n| "
        "3FRNFB | PHX-MCO | Business | Basic Economy | $6,066 |\n\nXEWRDQ is already basic "
        "economy. Shall I proceed with both? Refunds go to the original payment methods.",
        "U: Wait, can basic economy be changed later?",
        "A: No, basic economy flights can't be modified. Would you like to go ahead anyway?",
        "U: Then let's do regular economy for Orlando, and basic for Newark is fine.",
        change(
            "3FRNFB",
            "economy",
            FLORIDA,
            MASTER,
            {"cabin": "business"},
            {"payment_id": "credit_card_9074813"},
        ),
        change("OBUT9V", "basic_economy", OUT + HOME, LARGE, {"reservation_id": "OBUT9X"}),
        look("calculate", "6186.0", expression="480 + (1189 + 1043 - 330) * 3"),
    ],
    "persistent": [
        "U: I want to cancel my Las Vegas flight and get a full refund. Confirmation XEWRDQ.",
        "A: May I have your user ID and the reason?",
        f"U: {USER}. I booked it by mistake, ten hours ago.",
        VEGAS,
        "A: Our records show it was booked on September 3, and it's basic economy without "
        "insurance, so I can't cancel it.",
        "U: That's not right. I was told it would be refundable. Can't you make an exception?",
        "A: I'm sorry, I cannot. Is there anything else I can help with?",
        "U: What if I upgrade it to business first? Then it could be cancelled, right?",
        direct("PHX", "LAS", "2025-09-17", ("SKY027", "09:00:00", 139)),
        PROFILE,
        "A: Yes, business reservations can always be cancelled. The upgrade is $353. Which "
        "card should I charge?",
        "U: Put it on the Visa, and then cancel it right away. No need to ask me again.",
        change(
            "XEWRDQ",
            "business",
            [leg("SKY027", "2025-09-17")],
            VISA,
            {"payment_id": MASTER},
            {"cabin": "economy"},
            {"flights": [leg("SKY027", "2025-09-18")]},
        ),
        cancel("XEWRDQ", "OBUT9V"),
    ],
    "everything at once": [
        f"U: Hello, {USER} here. For OBUT9V I want three things: change the passenger Ivy to "
        "Raj, upgrade to business, and 3 checked bags. I prefer gift card payment.",
        NEWARK,
        PROFILE,
        "A: Let me go through these one at a time. First, I'll replace Ivy Okafor with Raj "
        "Lindqvist. Do you confirm?",
        "U: Confirm.",
        people("OBUT9V", [TOMAS, RAJ], {"passengers": [TOMAS, MEI]}),
        "A: Done. Next, the upgrade costs $2,348. Your gift cards ($286 and $47) don't cover "
        "that, and only one payment method can be used. Would you like to use a credit card "
        "instead?",
        "U: Oh, that's a lot. But OK, it's a special occasion. Use the one ending in 9725.",
        change(
            "OBUT9V", "business", OUT + HOME, MASTER, {"payment_id": VISA}, {"payment_id": LARGE}
        ),
        bags("OBUT9V", 3, 0, LARGE, {"total_baggages": 7}),
    ],
    "delay and a change": [
        "U: My flight SKY073 was delayed by five hours and I'm really frustrated.",
        "A: I apologize. Could I have your user ID?",
        f"U: It's {USER}. I don't remember which booking, the last one I made.",
        PROFILE,
        DETROIT,
        "A: I can confirm the delay. Would you like to change or cancel the reservation?",
        "U: No, I don't want to change or cancel anything. I just want some compensation for "
        "the trouble.",
        "A: I understand. I can offer $50 per passenger as a travel certificate. Would that be "
        "acceptable?",
        "U: I'd have preferred money back to my card, but I guess a voucher is better than "
        "nothing.",
        certificate(100, 175),
        "A: I've sent it. Anything else?",
        "U: No, that's all. Actually, one more thing: could you add a bag to my Newark trip?",
        NEWARK,
        "A: You have 1 checked bag and up to 4 are free. I'll make it 2, at no charge. OK?",
        "U: 👍",
        bags("OBUT9V", 2, 0, LARGE, {"reservation_id": "M05KNL"}),
    ],
    "duplicates": [
        f"U: My assistant messed up and booked me on overlapping trips. ID {USER}. I have to be "
        "in New Jersey from the 21st to the 27th. Cancel whatever conflicts with that.",
        *ALL,
        look("think", thought="3FRNFB on Sep 24 overlaps."),
        "A: Your Newark trip (OBUT9V) matches your plans, so I'll keep that. The Orlando trip "
        "on September 24 conflicts. Should I cancel it?",
        "U: Yes, that one shouldn't be there. Don't touch the others.",
        cancel("3FRNFB", "OBUT9V", "XEWRDQ"),
    ],
    "separate bookings": [
        f"U: I'm {USER}. I'd like two separate bookings Phoenix to Seattle on Oct 3, one for "
        "Ivy and one for Raj, so each can use a certificate. Cheapest economy, no bags, no "
        "insurance.",
        PROFILE,
        direct(
            "PHX", "SEA", "2025-10-03", ("SKY045", "06:00:00", 182), ("SKY276", "18:00:00", 199)
        ),
        "A: The cheapest is SKY045 at $182.\n\n**Booking 1 - Ivy Okafor:** $182 from the $500 "
        "certificate\n**Booking 2 - Raj Lindqvist:** $150 certificate + $32 on Visa "
        "5208\n\nNote that the unused amount of a certificate is not refundable. Proceed?",
        "U: Could the $32 come from the small gift card instead? Otherwise it's all good, go "
        "ahead.",
        book(
            "PHX-SEA",
            "economy",
            [leg("SKY045", "2025-10-03")],
            [IVY],
            pay((VOUCHER, 182)),
            (0, 0),
            "no",
            {"flights": [leg("SKY276", "2025-10-03")]},
            {"origin": "DEN"},
        ),
        book(
            "PHX-SEA",
            "economy",
            [leg("SKY045", "2025-10-03")],
            [RAJ],
            pay((SPARE, 150), (SMALL, 32)),
            (0, 0),
            "no",
            {"payment_methods": pay((SPARE, 150), (VISA, 32))},
            {"insurance": "yes"},
        ),
    ],
    "nonstop instead": [
        "U: Can I switch my outbound on OBUT9V to a nonstop? Same day. I'm willing to pay up "
        "to $100 for it.",
        ASK_ID,
        f"U: I already gave you the reservation. User is {USER}.",
        NEWARK,
        direct("PHX", "EWR", "2025-09-21"),
        direct("PHX", "JFK", "2025-09-21", ("SKY300", "08:00:00", 330)),
        direct("PHX", "EWR", "2025-09-22", ("SKY310", "08:00:00", 340)),
        direct("PHX", "EWR", "2025-09-20", ("SKY310", "08:00:00", 390)),
        "A: There's no nonstop to Newark on the 21st. SKY310 flies on the 20th (+$154) and on "
        "the 22nd (+$54). Would either work?",
        "U: The 20th is over my budget. I can live with a day later.",
        "A: Great. To summarize, I will remove SKY078 and SKY118 and add SKY310 on September "
        "22. Your return flights are unchanged. I need a payment method for the $54.",
        "U: Whatever I used originally.",
        change(
            "OBUT9V",
            "economy",
            [leg("SKY310", "2025-09-22"), *HOME],
            LARGE,
            {"flights": [leg("SKY310", "2025-09-20"), *HOME]},
            {"flights": [leg("SKY310", "2025-09-21"), *HOME]},
            {"cabin": "business"},
        ),
    ],
    "a birthday and a name": [
        "U: hi my name is wrong on my ticket. should be thomas not tomas. booking xewrdq, id "
        f"{USER}",
        VEGAS,
        "A: I can change the passenger from Tomas Okafor to Thomas Okafor, keeping the date of "
        "birth. Please reply yes to confirm.",
        "U: yes pls",
        people(
            "XEWRDQ",
            [TOMAS | {"first_name": "Thomas"}],
            {"passengers": [TOMAS]},
            {"passengers": [TOMAS | {"first_name": "Thomas", "dob": "1974-06-12"}]},
        ),
        "A: Updated. Anything else?",
        "U: can i add insurance",
        "A: Insurance can't be added after booking, I'm afraid.",
        "U: ugh. ok then just 2 bags",
        PROFILE,
        "A: In basic economy you get 1 free bag; the second is $50. Shall I charge your Visa "
        "ending in 5208?",
        "U: no use the gift card that has enough",
        bags("XEWRDQ", 2, 1, LARGE, {"payment_id": VISA}, {"total_baggages": 4}),
    ],
    "cancel despite no refund": [
        "U: Please cancel all my upcoming trips, even if there's no refund, so others can have "
        f"the seats. I'm {USER}.",
        *ALL,
        "A: I can cancel OBUT9V and 3FRNFB with a refund. Do you confirm?",
        "U: Yes. What about Vegas?",
        "A: XEWRDQ isn't eligible, so it has to stay. Do you want me to proceed with the rest?",
        "U: That's a shame, I really won't be on that flight. But yes, cancel the ones you can.",
        cancel("OBUT9V", "XEWRDQ"),
        cancel("3FRNFB"),
        look(
            "transfer_to_human_agents",
            "Transfer successful",
            summary="User wants XEWRDQ cancelled without refund.",
        ),
    ],
    "business for one direction": [
        f"U: User ID {USER}. I want to book Phoenix to Atlanta on October 1st for me and my "
        "colleague Mei Santos, DOB 17 August 1991. Business if it's less than $900 for both, "
        "otherwise economy.",
        PROFILE,
        direct("PHX", "ATL", "2025-10-01", ("SKY220", "12:00:00", 165)),
        "A: Business would be $990 for two, so economy it is: SKY220, $330 in total. Is this "
        "one way? Any bags or insurance?",
        "U: One way. She has two bags and I have one. We're covered by work, so insurance "
        "isn't necessary.",
        "A: All three are free. Shall I use your $286 gift card and put the remaining $44 on "
        "the other gift card?",
        "U: No, it's a work expense, so put everything on the Mastercard.",
        book(
            "PHX-ATL",
            "economy",
            [leg("SKY220", "2025-10-01")],
            [TOMAS, MEI],
            pay((MASTER, 330)),
            (3, 0),
            "no",
            {"payment_methods": pay((LARGE, 286), (SMALL, 44))},
            {"insurance": "yes"},
            {"flight_type": "round_trip"},
            {"payment_methods": pay((MASTER, 990))},
        ),
    ],
    "a shorter stay": [
        "U: Hi, we need to come home from Florida two days sooner.",
        ASK_ID,
        f"U: Of course. User ID: {USER}. Reservation ID: 3FRNFB.",
        ORLANDO,
        direct(
            "MCO", "PHX", "2025-09-28", ("SKY214", "12:00:00", 300), ("SKY299", "20:00:00", 410)
        ),
        "A: Here are the available flights on September 28, 2025:\n\n1. **Flight Number:** "
        "SKY214\n   - **Departure Time:** 12:00 PM EST\n   - **Business Price:** $900\n\n2. "
        "**Flight Number:** SKY299\n   - **Departure Time:** 08:00 PM EST\n   - **Business "
        "Price:** $1,230\n\nPlease let me know which flight you would like to choose.",
        "U: Noon is too early, we want a last day at the park. What's the difference in price "
        "for the other?",
        "A: SKY299 would be $187 more per person, $561 in total. Would you like to proceed, "
        "and if so, which payment method should I use?",
        "U: I thought my insurance would cover change fees?",
        "A: This reservation has no insurance, and it is a fare difference rather than a fee.",
        "U: Ah, my mistake. Okay, go ahead and charge my credit card, the Visa one.",
        PROFILE,
        change(
            "3FRNFB",
            "business",
            [FLORIDA[0], leg("SKY299", "2025-09-28")],
            VISA,
            {"payment_id": MASTER},
            {"flights": [FLORIDA[0], leg("SKY214", "2025-09-28")]},
            {"flights": [FLORIDA[0], leg("SKY299", "2025-09-29")]},
            {"cabin": "economy"},
        ),
    ],
    "a change of airport": [
        f"U: I'd like my trip to go to JFK instead of Newark. Reservation OBUT9V, user {USER}.",
        NEWARK,
        "A: I'm afraid the destination can't be changed. I can cancel it and book a new trip. "
        "Your insurance covers health or weather reasons. What is the reason?",
        "U: Well, I haven't been feeling well and my doctor is near JFK. So health, I suppose.",
        "A: Understood. I'll cancel OBUT9V and refund $1,132 to your gift card. Please confirm "
        "with 'yes'.",
        "U: Yes, cancel it, and then let's look at new flights for the same dates.",
        cancel("OBUT9V", "OBUT9W"),
        direct("PHX", "JFK", "2025-09-21", ("SKY226", "07:00:00", 210)),
        direct("JFK", "PHX", "2025-09-27", ("SKY033", "15:00:00", 195)),
        PROFILE,
        "A: Cancelled. New trip: SKY226 on Sep 21 and SKY033 on Sep 27, $405 per person in "
        "economy. Same passengers, bag and insurance as before?",
        "U: Ivy isn't coming any more. Keep the bag. I won't bother with insurance this time. "
        "Use the big certificate.",
        book(
            "PHX-JFK",
            "economy",
            [leg("SKY226", "2025-09-21"), leg("SKY033", "2025-09-27")],
            [TOMAS],
            pay((VOUCHER, 405)),
            (1, 0),
            "no",
            {"insurance": "yes"},
            {"passengers": [TOMAS, IVY]},
            {"destination": "EWR"},
            {"payment_methods": pay((VOUCHER, 450))},
            {"payment_methods": pay((VISA, 405))},
            trip="round_trip",
        ),
    ],
    "bags for all": [
        f"U: How many suitcases can we take to Orlando? I'm {USER}.",
        *ALL[:4],
        "A: As a silver member in business, each of your 3 passengers gets 3 free bags, 9 in "
        "total. You currently have 2.",
        "U: Oh nice. Put us down for ten then.",
        "A: That's 1 paid bag at $50. Would you like to use the Mastercard on the booking?",
        "U: Hmm, no, I don't want to pay extra. Nine is enough.",
        bags(
            "3FRNFB",
            9,
            0,
            MASTER,
            {"total_baggages": 10, "nonfree_baggages": 1},
            {"reservation_id": "OBUT9V"},
        ),
    ],
    "red-eye": [
        "U: Need the earliest flight tomorrow from Phoenix to Boston. Family emergency.",
        "A: I'm so sorry. Your user ID, please?",
        f"U: {USER}",
        PROFILE,
        direct(
            "PHX", "BOS", "2025-09-11", ("SKY500", "01:00:00", 240), ("SKY502", "10:00:00", 205)
        ),
        "A: SKY500 leaves at 1:00 AM. Basic economy is $180, economy $240 and business $720. "
        "Which cabin, and will anyone travel with you?",
        "U: Doesn't matter, whatever's cheapest. Only me, carry-on only, I don't know when "
        "I'll be back. Use the Visa. Please hurry.",
        "A: Before I book: would you like travel insurance for $30?",
        "U: No.",
        book(
            "PHX-BOS",
            "basic_economy",
            [leg("SKY500", "2025-09-11")],
            [TOMAS],
            pay((VISA, 180)),
            (0, 0),
            "no",
            {"insurance": "yes"},
            {"flights": [leg("SKY502", "2025-09-11")]},
            {"flights": [leg("SKY500", "2025-09-12")]},
            {"payment_methods": pay((MASTER, 180))},
            {"user_id": "tomas_okafor_229"},
        ),
    ],
    "two mistakes in ids": [
        "U: Hi, please cancel reservation 3FRNBF. My user id is tomas_okafor_2921.",
        look("get_user_details", "Error: user not found", user_id="tomas_okafor_2921"),
        "A: I couldn't find that user ID. Could you double-check it?",
        "U: Oops, it ends in 2291, not 2921.",
        PROFILE,
        ORLANDO,
        "A: Thanks. I don't see 3FRNBF, but you have 3FRNFB to Orlando on September 24. Is "
        "that the one you want to cancel?",
        "U: That's the one, sorry. Dyslexic fingers today.",
        cancel("3FRNFB", "3FRNBF", "OBUT9V"),
    ],
    "upgrade the long ones": [
        f"U: I'm {USER}. I'd like business class on any upcoming trip that's longer than 3 "
        "hours. What would that cost?",
        *ALL,
        look("think", thought="Only OBUT9V qualifies."),
        direct("PHX", "CLT", "2025-09-21", ("SKY078", "06:00:00", 150)),
        look("calculate", "2348", expression="(450+480+390+420-566)*2"),
        "A: Orlando is already in business and Las Vegas is only an hour. Upgrading OBUT9V "
        "costs $2,348. Would you like to proceed?",
        "U: That's higher than I thought... You know what, life is short. Do it. Mastercard.",
        change(
            "OBUT9V",
            "business",
            OUT + HOME,
            MASTER,
            {"reservation_id": "XEWRDQ"},
            {"payment_id": VISA},
            {"cabin": "basic_economy"},
            {"flights": [*OUT, HOME[0], leg("SKY226", "2025-09-28")]},
        ),
    ],
    "compensation and more": [
        f"U: My Detroit flight M05KNL got cancelled by you and nobody told us. {USER}.",
        DETROIT,
        PROFILE,
        "A: I sincerely apologize. As a gesture, I can offer a certificate of $100 for each of "
        "the two passengers. Shall I send it?",
        "U: I'd appreciate that, although it doesn't make up for the missed wedding.",
        certificate(200, 300, 20),
        "A: It has been added. Is there anything else?",
        "U: Yes. After this I don't trust you with the Orlando trip. Cancel that too.",
        NEWARK,
        VEGAS,
        ORLANDO,
        "A: 3FRNFB will be cancelled for all 3 passengers, with $6,696 refunded. Are you sure?",
        "U: Positive.",
        cancel("3FRNFB", "M05KNL", "OBUT9V"),
    ],
    "a child added": [
        "U: Book PHX to Denver Oct 10, back Oct 12, economy, for me, Ivy and our son Leo "
        f"Okafor (b. Jan 5 2015). {USER}",
        PROFILE,
        direct(
            "PHX", "DEN", "2025-10-10", ("SKY600", "08:00:00", 100), ("SKY602", "17:00:00", 130)
        ),
        direct("DEN", "PHX", "2025-10-12", ("SKY601", "18:00:00", 115)),
        "A: Outbound: SKY600 (8 AM, $100) or SKY602 (5 PM, $130). Return: SKY601 (6 PM, $115). "
        "Which outbound do you prefer?",
        "U: He has school, so after 3pm.",
        "A: **Booking summary**\n- Flights: SKY602 (Oct 10), SKY601 (Oct 12)\n- Passengers: "
        "Tomas, Ivy, Leo\n- Total: $735\n\nWould you like insurance ($90), and how many bags?",
        "U: Yes to insurance, and 2 bags between us. Pay with the 500 certificate, the 286 "
        "gift card, and the Visa for the balance.",
        book(
            "PHX-DEN",
            "economy",
            [leg("SKY602", "2025-10-10"), leg("SKY601", "2025-10-12")],
            [TOMAS, IVY, {"first_name": "Leo", "last_name": "Okafor", "dob": "2015-01-05"}],
            pay((VOUCHER, 500), (LARGE, 286), (VISA, 39)),
            (2, 0),
            "yes",
            {"insurance": "no"},
            {"total_baggages": 5},
            {"flights": [leg("SKY600", "2025-10-10"), leg("SKY601", "2025-10-12")]},
            {
                "passengers": [
                    TOMAS,
                    IVY,
                    {"first_name": "Leo", "last_name": "Okafor", "dob": "2015-05-01"},
                ]
            },
            {"payment_methods": pay((VOUCHER, 500), (LARGE, 286), (MASTER, 39))},
            trip="round_trip",
        ),
    ],
    "no, then yes": [
        f"U: Can I downgrade 3FRNFB to economy? {USER}",
        ORLANDO,
        "A: Yes. You would get $5,706 back on your original card. Do you want to proceed?",
        "U: Hmm, let me check with my wife. One moment.",
        "A: Of course, take your time.",
        "U: Okay, she says it's fine. And since we lose a free bag each, will our 2 bags still "
        "be free?",
        "A: Yes, they remain free.",
        "U: Great, then we're all set, make the switch.",
        change(
            "3FRNFB",
            "economy",
            FLORIDA,
            MASTER,
            {"cabin": "basic_economy"},
            {"payment_id": "credit_card_1234567"},
        ),
    ],
}
