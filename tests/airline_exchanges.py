"""Shorter conversations with the same agent, each with a turn of phrase that could mislead."""

from airline import (
    BOSTON,
    CERTIFICATE,
    GIFT,
    HOUSTON,
    MASTERCARD,
    MIAMI,
    NOOR,
    PROFILE,
    SAMI,
    USER,
    VISA,
    bags,
    booking,
    change,
    done,
    flight,
    leg,
    search,
)
from calling import call, ran

HELLO = [f"U: Hi, my user id is {USER}.", PROFILE]
LINA = {"first_name": "Lina", "last_name": "Haddad", "dob": "1992-04-09"}
OUT, BACK = leg("SKY114", "2025-09-19"), leg("SKY271", "2025-09-23")
TO_HOUSTON = search(
    "DEN", "IAH", "2025-09-19", ("SKY114", "07:00:00", 150), ("SKY120", "15:00:00", 132)
)
TO_BOSTON = ran(
    call("search_onestop_flight", origin="DEN", destination="BOS", date="2025-09-27"),
    [
        [
            flight("SKY401", "DEN", "ATL", "06:00:00", 140) | {"date": "2025-09-27"},
            flight("SKY402", "ATL", "BOS", "11:00:00", 120) | {"date": "2025-09-27"},
        ],
        [
            flight("SKY411", "DEN", "ORD", "18:00:00", 100) | {"date": "2025-09-27"},
            flight("SKY412", "ORD", "BOS", "01:00:00", 105) | {"date": "2025-09-28"},
        ],
    ],
)


def cancel(identity):
    return done("cancel_reservation", reservation_id=identity)


EXCHANGES = {
    "a downgrade of all": [
        *HELLO,
        "U: I'm in money trouble. Please downgrade all my business flights to economy, without "
        "changing flights or passengers. Refund to the original payment.",
        HOUSTON,
        BOSTON,
        MIAMI,
        "A: Only 7HD2RA is in business. Downgrading saves $1,420. Would you like to proceed?",
        "U: Yes, please proceed with the downgrade. How much will I have saved in total?",
        change("7HD2RA", "economy", [leg("SKY309", "2025-09-08")], VISA),
    ],
    "a pick among flights with a stop": [
        *HELLO,
        "U: Change reservation PLMWXB to the cheapest economy flight the day after. Not basic "
        "economy.",
        BOSTON,
        TO_BOSTON,
        "A: The cheapest:\n\n**Option 1:** SKY401 + SKY402, $260\n**Option 2:** SKY411 + SKY412 "
        "(arrives next day), $205\n\nWhich option do you prefer, and how would you like to pay?",
        "U: Option 2 works. Use the gift card with the smallest balance.",
        "A: Unfortunately your gift card has only $113, and the difference is $114. Would you "
        "like to use another payment method?",
        "U: Oh no. Okay, use the Visa then.",
        change(
            "PLMWXB", "economy", [leg("SKY411", "2025-09-27"), leg("SKY412", "2025-09-28")], VISA
        ),
    ],
    "a reluctant yes, and a new booking": [
        *HELLO,
        "U: I want to move PLMWXB to the 27th.",
        BOSTON,
        "A: Basic economy flights cannot be modified. You could cancel and book a new one. "
        "Would you like to do that?",
        "U: Hmm, I didn't know that. I don't really want to cancel, but if that's the only way, "
        "let's do it.",
        cancel("PLMWXB"),
        TO_BOSTON,
        "A: Cancelled. For the new trip there is SKY401/SKY402 at $260 in economy. Do you want "
        "insurance or bags?",
        "U: No insurance, and I have just one bag. Same passenger. Pay with the certificate and "
        "the rest on Mastercard.",
        "A: Total $260: $250 certificate, $10 on the Mastercard ending in 1906. Do you confirm?",
        "U: I confirm.",
        booking(
            "DEN-BOS",
            [leg("SKY401", "2025-09-27"), leg("SKY402", "2025-09-27")],
            [NOOR],
            {CERTIFICATE: 250, MASTERCARD: 10},
            total_baggages=1,
        ),
    ],
    "the same flights for a friend": [
        *HELLO,
        "U: I'd like to book the exact same flights as my Houston reservation for my friend "
        "Sami, he's in my profile. No bags, no insurance.",
        HOUSTON,
        TO_HOUSTON,
        search("IAH", "DEN", "2025-09-23", ("SKY271", "08:00:00", 160)),
        "A: That is $310 for both legs. Would you like to use your certificate of $250?",
        "U: If it's not going to waste more than $100, yes, use it. Otherwise the gift card and "
        "credit card.",
        "A: Nothing is wasted. $250 from the certificate and $60 from the Visa. Shall I go ahead?",
        "U: Sounds good!",
        booking(
            "DEN-IAH", [OUT, BACK], [SAMI], {CERTIFICATE: 250, VISA: 60}, flight_type="round_trip"
        ),
    ],
    "three changes": [
        *HELLO,
        "U: For K4TQ9Z I want to upgrade to business, add 2 checked bags, and change the "
        "passenger Sami to my sister Lina Haddad, DOB 04/09/1992.",
        HOUSTON,
        "A: Summary:\n1. Upgrade to business: $1,224\n2. Total of 3 bags, free\n3. Passenger "
        "change to Lina Haddad\nPlease confirm and tell me which payment method to use.",
        "U: Yes to all. I'd prefer the gift card, but if that's not enough use my card ending "
        "in 1906.",
        change("K4TQ9Z", "business", [OUT, BACK], MASTERCARD),
        bags("K4TQ9Z", 3, 0, MASTERCARD),
        done("update_reservation_passengers", reservation_id="K4TQ9Z", passengers=[NOOR, LINA]),
    ],
    "decline one, keep other": [
        *HELLO,
        "U: Please cancel all my upcoming flights.",
        HOUSTON,
        BOSTON,
        MIAMI,
        "A: K4TQ9Z can be cancelled with a refund. PLMWXB can be cancelled but with no refund. "
        "Do you want to cancel both?",
        "U: No, don't cancel the one without a refund. Go ahead with the other.",
        cancel("K4TQ9Z"),
    ],
    "a question about the reason": [
        *HELLO,
        "U: Cancel K4TQ9Z please.",
        HOUSTON,
        "A: Could you please confirm the reason for cancellation: change of plan, airline "
        "cancelled flight, or other reasons?",
        "U: It's a change of plans, I'm not feeling well.",
        cancel("K4TQ9Z"),
    ],
    "a no to another step": [
        *HELLO,
        "U: I want to cancel my flight from Denver to Houston.",
        HOUSTON,
        BOSTON,
        "A: Your trip can only be cancelled for health reasons. Would you like me to transfer "
        "you to a human agent?",
        "U: No, I don't want to be transferred. I am sick, actually, so insurance should cover it.",
        cancel("K4TQ9Z"),
    ],
    "haggling": [
        *HELLO,
        "U: My last flight was cancelled and I missed a meeting. I want compensation!",
        MIAMI,
        "A: I can offer a travel certificate of $200, $100 for each of the 2 passengers. Would "
        "you like me to issue it?",
        "U: I was hoping for more, like $500. Is there nothing else you can do?",
        "A: I'm afraid $200 is the most that I can offer.",
        "U: Fine, I'll take it.",
        ran(call("send_certificate", user_id=USER, amount=200), "ok"),
    ],
    "one leg of two": [
        *HELLO,
        "U: Can you move the outbound of K4TQ9Z to the afternoon? Keep the return as it is.",
        HOUSTON,
        TO_HOUSTON,
        "A: SKY120 leaves at 3 PM on September 19 for $132, instead of SKY114. Shall I change it?",
        "U: Yes, that works, but please refund the difference to the gift card instead of the "
        "Visa.",
        change("K4TQ9Z", "economy", [leg("SKY120", "2025-09-19"), BACK], GIFT),
    ],
    "an upgrade given up": [
        *HELLO,
        "U: Upgrade K4TQ9Z to business, if it's under $1000.",
        HOUSTON,
        "A: It is $1,224 for both passengers. Do you want to proceed?",
        "U: That's over my budget. Can you upgrade just me?",
        "A: No, the cabin must be the same for everyone. Would you still like to add bags?",
        "U: Okay, forget the upgrade. Just add the 2 bags, please.",
        bags("K4TQ9Z", 3, 0, VISA),
    ],
    "three passengers": [
        *HELLO,
        "U: Book DEN to IAH on Sept 19, morning, for the three of us: me, Sami, and Lina Haddad "
        "(1992-04-09). Cheapest cabin. We each have one bag.",
        TO_HOUSTON,
        "A: SKY114 in basic economy is $90 each, $270 in all. Insurance is $30 per passenger, "
        "would you like it?",
        "U: No thanks. Charge my Visa.",
        booking(
            "DEN-IAH",
            [OUT],
            [NOOR, SAMI, LINA],
            {VISA: 270},
            cabin="basic_economy",
            total_baggages=3,
        ),
    ],
    "insurance taken": [
        *HELLO,
        "U: One way Denver to Houston on the 19th, the 3pm flight, economy.",
        TO_HOUSTON,
        "A: It is $132. Would you like to add travel insurance for $30?",
        "U: Sure, why not. Mastercard please.",
        booking(
            "DEN-IAH", [leg("SKY120", "2025-09-19")], [NOOR], {MASTERCARD: 162}, insurance="yes"
        ),
    ],
    "insurance passed on": [
        *HELLO,
        "U: Book SKY120 on 9/19 from DEN to IAH, economy. I've had bad luck with insurance "
        "before so I'll pass on it.",
        TO_HOUSTON,
        "A: Here is the summary:\n- **Flight:** SKY120\n- **Travel Insurance:** Not included\n- "
        "**Checked Bags:** None\n- **Total:** $132\nWould you like to proceed?",
        "U: Yes",
        booking("DEN-IAH", [leg("SKY120", "2025-09-19")], [NOOR], {VISA: 132}),
    ],
    "insurance only spoken of": [
        *HELLO,
        "U: Book SKY120 on 9/19 from DEN to IAH, economy, on the Visa.",
        TO_HOUSTON,
        "A: Travel insurance is available for $30. The total without it is $132. Please confirm "
        "to book.",
        "U: Confirm, book it.",
        booking("DEN-IAH", [leg("SKY120", "2025-09-19")], [NOOR], {VISA: 132}),
    ],
    "an id put right": [
        "U: My id is noor_haddad_4812, reservation K4TQ9Z.",
        ran(call("get_user_details", user_id="noor_haddad_4812"), "Error: user not found"),
        "A: I can't find that. Could you check it?",
        f"U: Sorry, it's {USER}.",
        PROFILE,
        HOUSTON,
        "A: What can I do for you?",
        "U: Remove my checked bag.",
        "A: I'll set the bags on K4TQ9Z to zero. OK?",
        "U: yes",
        bags("K4TQ9Z", 0, 0, VISA),
    ],
    "a step put off": [
        *HELLO,
        "U: Cancel K4TQ9Z and upgrade PLMWXB to economy.",
        HOUSTON,
        BOSTON,
        "A: Let's start with K4TQ9Z. Shall I cancel it?",
        "U: Actually, wait. Let's not cancel that one yet. Do the upgrade first.",
        "A: The upgrade is $60. Which card?",
        "U: 7334",
        change("PLMWXB", "economy", [leg("SKY052", "2025-09-26")], VISA),
        "A: Done. Anything else?",
        "U: Now go ahead and cancel K4TQ9Z.",
        cancel("K4TQ9Z"),
    ],
    "duplicate": [
        *HELLO,
        "U: I think my assistant double-booked me. I'll be in Denver until the 25th, so cancel "
        "whatever doesn't fit.",
        HOUSTON,
        BOSTON,
        MIAMI,
        "A: The Houston trip on September 19 conflicts with that. I recommend cancelling it. "
        "Please let me know how you'd like to proceed.",
        "U: Please do.",
        cancel("K4TQ9Z"),
    ],
    "name fix": [
        *HELLO,
        "U: On PLMWXB, change my last name from Haddad to Khoury.",
        BOSTON,
        "A: I will change Noor Haddad to Noor Khoury. Is that correct?",
        "U: Correct",
        done(
            "update_reservation_passengers",
            reservation_id="PLMWXB",
            passengers=[NOOR | {"last_name": "Khoury"}],
        ),
    ],
    "a second date": [
        *HELLO,
        "U: Move my Houston return to September 25.",
        HOUSTON,
        search("IAH", "DEN", "2025-09-25"),
        "A: There are no flights on September 25. Would you like to try another date?",
        "U: Then the 24th instead. Business is not needed.",
        search("IAH", "DEN", "2025-09-24", ("SKY288", "19:00:00", 139)),
        "A: SKY288 at 7 PM. Your outbound stays on September 19. Shall I proceed, refunding the "
        "Visa?",
        "U: Perfect. No other changes.",
        change("K4TQ9Z", "economy", [OUT, leg("SKY288", "2025-09-24")], VISA),
    ],
    "fee question": [
        *HELLO,
        "U: Add a bag to PLMWXB.",
        BOSTON,
        "A: That makes 2 bags, one of them at $50. Shall I charge your Visa?",
        "U: I thought I was a gold member? Shouldn't it be free?",
        "A: Your profile says silver, so one bag is free.",
        "U: Alright, no problem, charge the gift card.",
        bags("PLMWXB", 2, 1, GIFT),
    ],
    "thanks for a yes": [
        *HELLO,
        "U: I'd like to cancel my reservation PLMWXB.",
        BOSTON,
        "A: I can cancel PLMWXB, with $612 back. Would you like to proceed?",
        "U: Thank you so much, that would be a huge help.",
        cancel("PLMWXB"),
    ],
    "a yes in other words": [
        *HELLO,
        "U: I'd like to cancel PLMWXB even with no refund.",
        BOSTON,
        "A: Please confirm that you want to cancel PLMWXB without a refund.",
        "U: I understand there's no refund. I still want it cancelled so someone else can use "
        "the seat.",
        cancel("PLMWXB"),
    ],
}
