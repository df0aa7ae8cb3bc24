"""Where the levels stand on the rating scale, and how well the ratings do."""
