"""The HTTP server of `infestation serve`. aiohttp does the waiting, and threads only the application."""
