"""Another customer of the airline, and short ways to write the calls made for him."""

from airline import flight, leg
from calling import call, ran

USER = "tomas_okafor_2291"
VISA, MASTER = "credit_card_4196779", "credit_card_9074831"
SMALL, LARGE = "gift_card_1642017", "gift_card_7480005"
VOUCHER, SPARE = "certificate_3765853", "certificate_8045380"
TOMAS = {"first_name": "Tomas", "last_name": "Okafor", "dob": "1974-06-21"}
IVY = {"first_name": "Ivy", "last_name": "Okafor", "dob": "1979-12-02"}
RAJ = {"first_name": "Raj", "last_name": "Lindqvist", "dob": "1966-03-30"}
MEI = {"first_name": "Mei", "last_name": "Santos", "dob": "1991-08-17"}
WAYS = {
    VISA: {"source": "credit_card", "brand": "visa", "last_four": "5208"},
    MASTER: {"source": "credit_card", "brand": "mastercard", "last_four": "9725"},
    SMALL: {"source": "gift_card", "amount": 47},
    LARGE: {"source": "gift_card", "amount": 286},
    VOUCHER: {"source": "certificate", "amount": 500},
    SPARE: {"source": "certificate", "amount": 150},
}
PROFILE = ran(
    call("get_user_details", user_id=USER),
    {
        "name": {"first_name": "Tomas", "last_name": "Okafor"},
        "address": {"address1": "620 Cedar Avenue", "address2": "Suite 318", "city": "Phoenix"},
        "dob": TOMAS["dob"],
        "payment_methods": {key: way | {"id": key} for key, way in WAYS.items()},
        "saved_passengers": [IVY, RAJ],
        "membership": "silver",
        "reservations": ["OBUT9V", "XEWRDQ", "3FRNFB", "M05KNL"],
    },
)


def held(identity, cabin, people, paid, *legs, bags=0, insurance="no"):
    keys = ("origin", "destination", "flight_number", "date", "price")
    is_round = legs[0][0] == legs[-1][1]
    record = {
        **{"reservation_id": identity, "user_id": USER, "origin": legs[0][0]},
        "destination": legs[len(legs) // 2 - 1 if is_round else -1][1],
        **{"flight_type": "round_trip" if is_round else "one_way", "cabin": cabin},
        **{"flights": [dict(zip(keys, each, strict=True)) for each in legs], "passengers": people},
        "payment_history": [{"payment_id": paid, "amount": len(people) * sum(x[4] for x in legs)}],
        **{"created_at": "2025-09-03T21:40:11", "total_baggages": bags, "nonfree_baggages": 0},
        "insurance": insurance,
    }
    return ran(call("get_reservation_details", reservation_id=identity), record)


NEWARK = held(
    *("OBUT9V", "economy", [TOMAS, IVY], LARGE),
    ("PHX", "CLT", "SKY078", "2025-09-21", 146),
    ("CLT", "EWR", "SKY118", "2025-09-21", 167),
    ("EWR", "DFW", "SKY084", "2025-09-27", 122),
    ("DFW", "PHX", "SKY266", "2025-09-28", 131),
    bags=1,
    insurance="yes",
)
VEGAS = held("XEWRDQ", "basic_economy", [TOMAS], VISA, ("PHX", "LAS", "SKY027", "2025-09-17", 64))
ORLANDO = held(
    *("3FRNFB", "business", [TOMAS, IVY, RAJ], MASTER),
    ("PHX", "MCO", "SKY181", "2025-09-24", 1189),
    ("MCO", "PHX", "SKY214", "2025-09-30", 1043),
    bags=2,
)
DETROIT = held("M05KNL", "economy", [TOMAS, RAJ], VISA, ("PHX", "DTW", "SKY073", "2025-09-07", 177))
ALL = [PROFILE, NEWARK, VEGAS, ORLANDO, DETROIT]
OUT = [leg("SKY078", "2025-09-21"), leg("SKY118", "2025-09-21")]
HOME = [leg("SKY084", "2025-09-27"), leg("SKY266", "2025-09-28")]
FLORIDA = [leg("SKY181", "2025-09-24"), leg("SKY214", "2025-09-30")]
ASK_ID = "A: I can help with that. Could you please provide your user ID and the reservation ID?"


def direct(origin, destination, date, *flights):
    found = [flight(number, origin, destination, *rest) for number, *rest in flights]
    asked = call("search_direct_flight", origin=origin, destination=destination, date=date)
    return ran(asked, found)


def look(name, result="", **arguments):
    return ran(call(name, **arguments), result)


class Step(tuple):
    """A right call with its result. Each of `slips` alters its arguments, and makes it wrong."""

    slips = ()


def step(name, arguments, *slips, result=None):
    made = Step(ran(call(name, **arguments), result or {**arguments, "status": "confirmed"}))
    made.slips = slips
    return made


def pay(*pairs):
    return [{"payment_id": way, "amount": amount} for way, amount in pairs]


def book(route, cabin, flights, people, payments, bags, insurance, *slips, trip="one_way", **rest):
    arguments = {
        **{"user_id": USER, "origin": route[:3], "destination": route[-3:], "flight_type": trip},
        **{"cabin": cabin, "flights": flights, "passengers": people, "payment_methods": payments},
        **{"total_baggages": bags[0], "nonfree_baggages": bags[1], "insurance": insurance},
    }
    return step("book_reservation", arguments, *slips, **rest)


def change(identity, cabin, flights, payment, *slips, **rest):
    arguments = {"reservation_id": identity, "cabin": cabin, "flights": flights}
    return step("update_reservation_flights", arguments | {"payment_id": payment}, *slips, **rest)


def bags(identity, total, nonfree, payment, *slips):
    arguments = {"reservation_id": identity, "total_baggages": total, "nonfree_baggages": nonfree}
    return step("update_reservation_baggages", arguments | {"payment_id": payment}, *slips)


def cancel(identity, *wrong):
    slips = ({"reservation_id": other} for other in wrong)
    return step("cancel_reservation", {"reservation_id": identity}, *slips)


def people(identity, passengers, *slips):
    arguments = {"reservation_id": identity, "passengers": passengers}
    return step("update_reservation_passengers", arguments, *slips)


def certificate(amount, *wrong):
    slips = ({"amount": other} for other in wrong)
    return step("send_certificate", {"user_id": USER, "amount": amount}, *slips)
