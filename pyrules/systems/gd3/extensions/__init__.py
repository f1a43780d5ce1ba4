"""Scale, vehicles, chases, powers and diceless play. Each is a switch, and each procedure is Hextable's own."""
