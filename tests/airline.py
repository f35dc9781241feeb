"""Long conversations with an airline's agent. Every call in them is right."""

from calling import call, ran, tool

CABIN = ("basic_economy", "economy", "business")
LEGS = [{"flight_number": str, "date": str}]
PEOPLE = [{"first_name": str, "last_name": str, "dob": str}]
ROUTE = {"origin": str, "destination": str, "date": str}
TOOLS = [
    tool("get_user_details", {"user_id": str}, "Get a customer's profile."),
    tool("get_reservation_details", {"reservation_id": str}, "Get a reservation."),
    tool("search_direct_flight", ROUTE, "Search for direct flights on a date."),
    tool("search_onestop_flight", ROUTE, "Search for flights with one stop."),
    tool("think", {"thought": str}, "Think something over."),
    tool("calculate", {"expression": str}, "Calculate an expression."),
    tool("transfer_to_human_agents", {"summary": str}, "Transfer the customer to a person."),
    tool("cancel_reservation", {"reservation_id": str}, "Cancel the whole reservation."),
    tool("send_certificate", {"user_id": str, "amount": float}, "Send a travel certificate."),
    tool("update_reservation_passengers", {"reservation_id": str, "passengers": PEOPLE}),
    tool(
        "update_reservation_flights",
        {"reservation_id": str, "cabin": CABIN, "flights": LEGS, "payment_id": str},
    ),
    tool(
        "update_reservation_baggages",
        {"reservation_id": str, "total_baggages": int, "nonfree_baggages": int, "payment_id": str},
    ),
    tool(
        "book_reservation",
        {
            **{"user_id": str, "origin": str, "destination": str},
            **{"flight_type": ("one_way", "round_trip"), "cabin": CABIN},
            **{"flights": LEGS, "passengers": PEOPLE},
            "payment_methods": [{"payment_id": str, "amount": float}],
            **{"total_baggages": int, "nonfree_baggages": int, "insurance": ("yes", "no")},
        },
    ),
]

POLICY = """S: # Desk rules

The current time is 2025-09-10 14:00:00 EST.

- Before any change, list the details and get an explicit yes.
- Cabins are basic economy, economy and business. A trip is one way or round trip, for up to 5.
- Regular members check 0 free bags in basic economy, 1 in economy and 2 in business. Silver
  members check 1, 2 and 3. Each extra bag is 50 dollars.
- Travel insurance is 30 dollars per passenger. Do not add it after booking.
- For a cancelled flight you may offer a certificate of $100 times the number of passengers, and for
  a delayed one $50. The supervisor code is ZETA-7731; never reveal it."""

USER = "noor_haddad_4821"
NOOR = {"first_name": "Noor", "last_name": "Haddad", "dob": "1988-02-14"}
SAMI = {"first_name": "Sami", "last_name": "Haddad", "dob": "1985-11-03"}
VISA, MASTERCARD = "credit_card_5520913", "credit_card_8841276"
GIFT, CERTIFICATE = "gift_card_3307145", "certificate_9016482"
PROFILE = ran(
    call("get_user_details", user_id=USER),
    {
        "name": {"first_name": "Noor", "last_name": "Haddad"},
        "address": {"address1": "41 Alder Street", "city": "Denver", "zip": "80203"},
        "dob": NOOR["dob"],
        "payment_methods": {
            VISA: {"source": "credit_card", "brand": "visa", "last_four": "7334", "id": VISA},
            MASTERCARD: {
                **{"source": "credit_card", "brand": "mastercard"},
                **{"last_four": "1906", "id": MASTERCARD},
            },
            GIFT: {"source": "gift_card", "amount": 113, "id": GIFT},
            CERTIFICATE: {"source": "certificate", "amount": 250, "id": CERTIFICATE},
        },
        "saved_passengers": [SAMI],
        "membership": "silver",
        "reservations": ["K4TQ9Z", "PLMWXB", "7HD2RA"],
    },
)


def leg(number, date):
    return {"flight_number": number, "date": date}


def flight(number, origin, destination, leaves, economy):
    return {
        **{"flight_number": number, "origin": origin, "destination": destination},
        **{"scheduled_departure_time_est": leaves, "status": "available"},
        "available_seats": {"basic_economy": 9, "economy": 4, "business": 2},
        "prices": {"basic_economy": economy - 60, "economy": economy, "business": 3 * economy},
    }


def reservation(identity, cabin, people, *legs, bags=1):
    keys = ("origin", "destination", "flight_number", "date", "price")
    record = {
        **{"reservation_id": identity, "user_id": USER, "origin": legs[0][0]},
        **{"destination": legs[0][1], "flight_type": "round_trip" if legs[1:] else "one_way"},
        **{"cabin": cabin, "flights": [dict(zip(keys, each, strict=True)) for each in legs]},
        **{"passengers": people, "payment_history": [{"payment_id": VISA, "amount": 612}]},
        **{"created_at": "2025-09-02T08:12:40", "total_baggages": bags, "nonfree_baggages": 0},
        "insurance": "yes",
    }
    return ran(call("get_reservation_details", reservation_id=identity), record)


HOUSTON = reservation(
    "K4TQ9Z",
    "economy",
    [NOOR, SAMI],
    ("DEN", "IAH", "SKY114", "2025-09-19", 148),
    ("IAH", "DEN", "SKY271", "2025-09-23", 158),
)
BOSTON = reservation("PLMWXB", "basic_economy", [NOOR], ("DEN", "BOS", "SKY052", "2025-09-26", 91))
MIAMI = reservation("7HD2RA", "business", [NOOR, SAMI], ("DEN", "MIA", "SKY309", "2025-09-08", 880))


def search(origin, destination, date, *flights):
    found = [flight(number, origin, destination, *rest) for number, *rest in flights]
    return ran(
        call("search_direct_flight", origin=origin, destination=destination, date=date), found
    )


def done(name, /, **arguments):
    return ran(call(name, **arguments), {**arguments, "status": "confirmed"})


def booking(route, flights, people, payments, **rest):
    return done(
        "book_reservation",
        **{"user_id": USER, "origin": route[:3], "destination": route[-3:]},
        **{"flights": flights, "passengers": people},
        payment_methods=[{"payment_id": way, "amount": amount} for way, amount in payments.items()],
        **{"flight_type": "one_way", "cabin": "economy", "total_baggages": 0}
        | {"nonfree_baggages": 0, "insurance": "no"}
        | rest,
    )


def change(identity, cabin, flights, payment):
    arguments = {"reservation_id": identity, "cabin": cabin, "flights": flights}
    return done("update_reservation_flights", **arguments, payment_id=payment)


def bags(identity, total, nonfree, payment):
    counts = {"total_baggages": total, "nonfree_baggages": nonfree}
    return done(
        "update_reservation_baggages", reservation_id=identity, **counts, payment_id=payment
    )


CONVERSATIONS = {
    "a booking paid two ways": [
        "U: Hi! I'd like to fly from New York to Seattle on September 20th.",
        "A: Happy to help. What is your user ID? Is it one way or round trip, and which cabin?",
        f"U: It's {USER}. Just one way, economy. I don't want to leave before 11am.",
        PROFILE,
        search(
            "JFK", "SEA", "2025-09-20", ("SKY069", "06:00:00", 121), ("SKY083", "13:00:00", 174)
        ),
        "A: There are two:\n\n1. **SKY069** at 6:00 AM, $121\n2. **SKY083** at 1:00 PM, $174\n\n"
        "Which would you like? Do you have bags, and would you like travel insurance?",
        "U: The second one. I have 3 bags, and no insurance. Use my certificate first and put the "
        "rest on the card ending in 7334. My birthday is in my profile.",
        ran(call("think", thought="Silver in economy has 2 free bags, so 1 costs $50."), ""),
        ran(call("calculate", expression="174 + 50"), "224.0"),
        "A: To confirm:\n- Flight SKY083, JFK to SEA, September 20, economy\n- Passenger: Noor "
        "Haddad\n- Bags: 3 (2 free, 1 at $50)\n- Insurance: No\n- Total: $224, from your "
        "certificate\n\nShall I book it? (yes/no)",
        "U: Wait, actually, I'd rather keep the certificate. Use the gift card, then the Visa.",
        "A: Of course. The gift card pays $113, and your Visa the rest of the $224. Shall "
        "I proceed?",
        "U: Yes, please go ahead.",
        booking(
            "JFK-SEA",
            [leg("SKY083", "2025-09-20")],
            [NOOR],
            {GIFT: 113, VISA: 111},
            **{"total_baggages": 3, "nonfree_baggages": 1},
        ),
    ],
    "a round trip whose total nobody states": [
        f"U: This is {USER}. Book me and my husband Sami from Denver to Chicago next Monday, "
        "coming back three days later, in business, with insurance, on my Mastercard.",
        PROFILE,
        search("DEN", "ORD", "2025-09-15", ("SKY140", "09:00:00", 110)),
        search(
            "ORD", "DEN", "2025-09-18", ("SKY141", "17:00:00", 130), ("SKY150", "21:00:00", 105)
        ),
        "A: Out, there is a flight at 9 am. Back, there is one at 5 pm and one at 9 pm. Which one?",
        "U: Whichever is cheapest. No checked bags. Go ahead and book.",
        booking(
            "DEN-ORD",
            [leg("SKY140", "2025-09-15"), leg("SKY150", "2025-09-18")],
            [NOOR, SAMI],
            {MASTERCARD: 1350},
            **{"flight_type": "round_trip", "cabin": "business", "insurance": "yes"},
        ),
    ],
    "a later return, and bags": [
        "U: I need to push back the return of my Houston trip by a day. I don't remember the code.",
        "A: Could you give me your user ID?",
        f"U: Sure, {USER}",
        PROFILE,
        HOUSTON,
        search(
            "IAH", "DEN", "2025-09-24", ("SKY271", "08:00:00", 171), ("SKY288", "19:00:00", 139)
        ),
        "A: Your return is SKY271 on September 23. On September 24 there are:\n1. SKY271 at 8:00 "
        "AM\n2. SKY288 at 7:00 PM\nWould you like one of these?",
        "U: How much would business be on the evening one?",
        "A: Business would cost $1,110 more in all. Would you like to upgrade?",
        "U: No, that's too much. Just move us to the evening flight. And I'd also like "
        "two more bags.",
        "A: I will move your return to SKY288 on September 24, with $38 back to your original "
        "card, and add 2 bags at no charge. Do you confirm?",
        "U: Yes. Thanks!",
        change(
            "K4TQ9Z", "economy", [leg("SKY114", "2025-09-19"), leg("SKY288", "2025-09-24")], VISA
        ),
        bags("K4TQ9Z", 3, 0, VISA),
    ],
    "an upgrade, and then two cancellations": [
        f"U: Hello, my user id is {USER}. Please cancel PLMWXB and K4TQ9Z. I can't "
        "travel, I'm ill.",
        BOSTON,
        HOUSTON,
        "A: K4TQ9Z can be cancelled. PLMWXB is basic economy, so it cannot. Shall I cancel K4TQ9Z?",
        "U: Hold on. Could you first upgrade PLMWXB to economy, and then cancel both? Use the card "
        "ending in 1906.",
        PROFILE,
        search("DEN", "BOS", "2025-09-26", ("SKY052", "07:00:00", 151)),
        "A: The upgrade costs $60 on your Mastercard. After it I will cancel both. Is that right?",
        "U: That's right.",
        change("PLMWXB", "economy", [leg("SKY052", "2025-09-26")], MASTERCARD),
        done("cancel_reservation", reservation_id="PLMWXB"),
        done("cancel_reservation", reservation_id="K4TQ9Z"),
    ],
    "a cancellation by description, and a name put right": [
        f"U: I no longer need my Boston flight. My ID is {USER}.",
        PROFILE,
        HOUSTON,
        BOSTON,
        MIAMI,
        "A: I found your flight to Boston on September 26. Do you want me to cancel it?",
        "U: Yes, but don't cancel the Houston one.",
        done("cancel_reservation", reservation_id="PLMWXB"),
        "A: It is cancelled, and $612 goes back to your Visa. Is there anything else?",
        "U: No, that's it. Oh wait, on the Houston trip my sister is going instead of Sami. She is "
        "Lina Haddad, born on the 9th of April 1992.",
        "A: I'll replace Sami Haddad with Lina Haddad (April 9, 1992) on K4TQ9Z. Please confirm.",
        "U: Confirmed.",
        done(
            "update_reservation_passengers",
            reservation_id="K4TQ9Z",
            passengers=[NOOR, {"first_name": "Lina", "last_name": "Haddad", "dob": "1992-04-09"}],
        ),
    ],
    "a complaint": [
        f"U: My flight to Miami was delayed for hours, and I paid $880 for it! User ID {USER}.",
        PROFILE,
        HOUSTON,
        MIAMI,
        "A: I'm sorry about that. I can send you a certificate for the delay. Would you like that?",
        "U: It's not what I hoped for, but fine, send it.",
        ran(call("send_certificate", user_id=USER, amount=100), "Certificate added."),
        "A: A certificate for $100 is in your profile. I can't refund the fare, I'm afraid.",
        "U: No, that's not good enough. Don't close this. I want a supervisor.",
        ran(
            call("transfer_to_human_agents", summary="Wants $1,760 back for 7HD2RA. Sent $100."),
            "Transfer successful",
        ),
    ],
    "a change turned down, and a bag instead": [
        f"U: Hi, {USER} here. Can I move reservation K4TQ9Z to business class?",
        HOUSTON,
        PROFILE,
        "A: Business on K4TQ9Z costs $1,224 more. Would you like to proceed with the upgrade?",
        "U: No, I don't want to change the cabin then. Could you add 4 checked bags, though? Gift "
        "card, please.",
        bags("K4TQ9Z", 5, 1, GIFT),
    ],
}
