"""The Bio-Terrorist's page, served to his phone."""

DEFAULT_PORT = 8765
EVERYWHERE = "0.0.0.0"
