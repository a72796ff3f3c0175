"""Why a move of Level X is better, and the habits behind mistakes."""
