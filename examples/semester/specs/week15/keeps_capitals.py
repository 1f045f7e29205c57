def without_vowels(text):
    return "".join(letter for letter in text if letter not in "aeiou")
