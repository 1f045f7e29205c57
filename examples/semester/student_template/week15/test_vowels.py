"""Week 15: testing

Tests for it (6 points)

Write pytest tests for without_vowels(text). They must pass on a right version, and
notice a wrong one.

Write your tests in this file. To run them, type: python -m pytest
"""

from vowels import without_vowels
