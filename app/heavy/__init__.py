"""Heavy reading, done apart from taps. Routes and pages ask for it through `app.api.heavy`."""
