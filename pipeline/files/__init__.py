"""Users' files: sheets on their way in, and exports on their way out."""
