"""A strategy on one page: its lines, their exact worth, the search for them, and the page. Start at guide.py."""
