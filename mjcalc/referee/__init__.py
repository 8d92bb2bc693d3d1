"""Why a hand scores as it does, rulings on disputes, waits and hints."""
