def without_vowels(text):
    for vowel in "aeiouAEIOU":
        text = text.replace(vowel, "", 1)
    return text
