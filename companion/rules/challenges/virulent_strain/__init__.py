"""The Virulent Strain challenge, and its ten epidemic cards."""
