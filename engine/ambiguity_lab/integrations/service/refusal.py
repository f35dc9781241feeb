"""An error, as the service sends it."""

from http import HTTPStatus

#: Each code, with its status and its meaning.
CODES = {
    "bad_json": (HTTPStatus.BAD_REQUEST, "The body is not a JSON object."),
    "unauthorized": (HTTPStatus.UNAUTHORIZED, "The key is missing or unknown."),
    "forbidden": (HTTPStatus.FORBIDDEN, "The request reaches beyond the caller's own tenant."),
    "not_found": (HTTPStatus.NOT_FOUND, "There is no such route."),
    "wrong_method": (HTTPStatus.METHOD_NOT_ALLOWED, "The route takes another method."),
    "too_slow": (HTTPStatus.REQUEST_TIMEOUT, "The body did not arrive in time."),
    "too_large": (HTTPStatus(413), "The body is over the limit."),
    "bad_input": (HTTPStatus(422), "A field is unknown, missing or unusable."),
    "internal": (HTTPStatus.INTERNAL_SERVER_ERROR, "A fault in the service."),
    "unavailable": (
        HTTPStatus.SERVICE_UNAVAILABLE,
        "The store is away, or the service is overloaded. Do not act; send the request again.",
    ),
}


class Refusal(Exception):
    def __init__(self, code: str, message: str = "") -> None:
        self.code = code
        self.status, meaning = CODES[code]
        super().__init__(message or meaning)
