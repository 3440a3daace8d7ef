"""The few pages that may stand in a platform's frame, where the app has no cookies or storage."""

from html import escape

from fastapi.responses import HTMLResponse

from web.languages import _, language
from web.lti.platforms import origin

SUBMIT = "/lti/submit.js"

# Any site may frame them: a school's address is not its platform's issuer, and they grant nothing.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; img-src data:;"
    " base-uri 'none'; form-action {}"
)
_STYLE = """
html { color-scheme: light dark; background: Canvas; font: 1rem/1.5 system-ui, sans-serif }
main { display: grid; gap: 1rem; justify-items: center; max-inline-size: 30rem;
  margin: 12vh auto; padding-inline: 1rem; text-align: center; overflow-wrap: anywhere }
h1, p { margin: 0 }
h1 { font-size: 1.375rem }
a, button { padding: 0.625rem 1.25rem; border: 0; border-radius: 0.5rem; background: #5242d6;
  color: white; font: inherit; font-weight: 600; text-decoration: none; cursor: pointer }
:focus-visible { outline: 2px solid CanvasText; outline-offset: 2px }
"""


def new_window(url: str) -> HTMLResponse:
    """The window keeps its opener, to hand a chosen link back to this frame."""
    why = escape(_("planlab needs a window of its own, where your browser allows its cookies."))
    label = escape(_("Open in a new window"))
    link = f'<a href="{escape(url)}" target="_blank" rel="opener">{label}</a>'
    return _page(_("Continue to planlab"), f"<p>{why}</p>{link}")


def refusal(message: str) -> HTMLResponse:
    return _page(_("This page can't be shown"), f'<p role="alert">{escape(message)}</p>', 400)


def reply(url: str, token: str) -> HTMLResponse:
    label = escape(_("Continue"))
    form = (
        f'<form method="post" action="{escape(url)}">'
        f'<input type="hidden" name="JWT" value="{escape(token)}">'
        f'<button>{label}</button></form><script src="{SUBMIT}"></script>'
    )
    return _page(_("Returning to your course"), form, posts_to=origin(url))


def _page(title: str, body: str, status: int = 200, posts_to: str = "'none'") -> HTMLResponse:
    direction = "rtl" if language() == "ar" else "ltr"
    text = (
        f'<!doctype html><html lang="{language()}" dir="{direction}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{escape(title)}</title><style>{_STYLE}</style>'
        f"<main><h1>{escape(title)}</h1>{body}</main></html>"
    )
    headers = {
        "Content-Security-Policy": _POLICY.format(posts_to),
        "Cross-Origin-Resource-Policy": "cross-origin",
        "Referrer-Policy": "strict-origin",
    }
    return HTMLResponse(text, status, headers)
