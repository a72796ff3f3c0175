"""Why a move of the tile games is better, and the habits behind mistakes."""
