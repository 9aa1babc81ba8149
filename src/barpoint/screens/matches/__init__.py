"""Matches: results, the library, one match with its review, import and backup."""
