"""The games that come with Hextable. Each is a package here with a `SYSTEM`."""
