"""Finding the phrases in a text that could link to a page, and scoring them. Suggestions and the game share it."""
