"""What the tutor's page is made of, and what it may load: its own files, and nothing from elsewhere."""

from deduce.narration.html import assets

STATIC = [("deduce.narration", "page"), ("deduce.web", "static")]
"""The packages and folders that are served as one."""


def policy() -> str:
    """A Content-Security-Policy. A walkthrough opens in a frame, where its script and style come under it too."""
    own = " ".join(f"{kind}-src 'self' {asset.permit};" for kind, asset in assets().items())
    return (
        f"default-src 'none'; {own} connect-src 'self'; img-src 'self' data:; frame-src blob:;"
        " base-uri 'none'; form-action 'none'"
    )
