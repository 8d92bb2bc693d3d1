"""What every room uses: errors and their fixes, money, typed text and wording."""
