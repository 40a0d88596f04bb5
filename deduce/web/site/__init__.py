"""The tutor as static files, with the engine in the browser."""
