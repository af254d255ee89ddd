"""The user's own pictures: opening them safely, and finding what they show."""
