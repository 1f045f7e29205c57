"""Every kind of edit: how usual the mistake is, and what to tell the student about it.

Advice names the mistake and not the corrected code. It claims only what follows from the edit
being a necessary part of a proved fix. `{}` is filled with what the edit is about.
"""

from typing import Literal

from grader.engine.model.record import record

# What it takes to name a classic mistake with no fix: that the edit changes a failing run and
# does no harm, for code that is never meant; or that it helps, for code that can be right.
Evidence = Literal["", "changes", "helps"]


@record
class Kind:
    """A kind of mistake. Edits of a lower `rarity` are tried first, and preferred."""

    rarity: int
    advice: str
    classic: Evidence = ""


_NEVER_MEANT = {
    "returns inside the loop": (
        "This `return` is inside the loop, so the loop stops after its first turn."
    ),
    "decides inside the loop": (
        "Both branches return, so the loop stops after its first turn. This answer has to wait"
        " until the loop is over."
    ),
    "half a comparison": (
        "{} stands alone here, so it is not compared with anything, and counts as true. Each side"
        " of `or` and `and` needs a whole comparison."
    ),
    "an import is missing": (
        "Something here has not been imported. Add the line `{}` at the top of the file."
    ),
    "uses a method's None": (
        "`.{}()` changes its value in place and gives back None, so this line gets None."
    ),
    "a method is never called": "`.{}` has no brackets after it, so it is never called.",
    "compares instead of assigning": (
        "`==` only compares, so this line changes nothing. One `=` gives a variable a value."
    ),
    "hides a built-in": (
        "This makes `{0}` the name of a variable, so Python's own {0}() cannot be called. Choose"
        " another name."
    ),
}
_SUSPECT = {
    "prints instead of returning": (
        "This prints the answer. print() only shows a value; `return` hands it back to the caller."
    ),
    "input left as text": (
        "input() always gives text, and this answer is used as a number. Convert it."
    ),
    "never called": (
        "`{}` is named here but not called. A call needs brackets, with its arguments in them."
    ),
    "changed while looped over": (
        "The loop changes `{}` while it is going through it, so it loses its place."
    ),
    "kept between calls": "`{}` is made only once, so it still holds what earlier calls put in it.",
    "a result is thrown away": (
        "This line works out a new value, but does not keep it in a variable."
    ),
    "loops over a number": (
        "`for` cannot go through a number. It needs something with items, such as a range, a list"
        " or text."
    ),
    "range of a list": "range() needs a number, and here it is given a whole list or text.",
}
_SYNTAX = {
    "= for ==": "One `=` gives a variable a value. Comparing takes two.",
    "a colon is missing": "This line opens a block, so it has to end with a colon.",
    "else if": "Python writes `else if` as one word, `elif`.",
    "else with a test": "`else` cannot have a test of its own.",
    "not Python's operator": "An operator on this line is not written as Python writes it.",
    "half a range": "Each side of `and` and `or` needs a whole comparison.",
    "print without brackets": "print needs brackets around what it shows.",
    "unmatched brackets": "The brackets on this line do not match.",
    "curly quotes": "Python needs straight quotes, not curly ones.",
    "the wrong indentation": "This line does not start in the right column.",
}
_USUAL = {
    "wrong when equal": "This comparison does the wrong thing when its two sides are equal.",
    "a return is missing": (
        "The function can come to its end, just below this line, without a `return`. Then it"
        " gives back None."
    ),
    "a result is not returned": "This line works out the answer, but does not `return` it.",
    "returns too soon": "This returns from inside the loop, before the rest has been looked at.",
    "an unknown name": "Nothing is called `{}` here. Check the name.",
    "no such method": "This value has no method `{}`. Check the name.",
    "text without quotes": "`{}` has no quotes, so Python takes it for a variable.",
    "self is missing": "`{}` belongs to the object, so it has to be reached through `self`.",
    "quotes around a value": "The quotes make {} text, and it should not be text.",
    "the wrong division": (
        "Check the kind of division here: `/` keeps the fraction, and `//` drops it."
    ),
    "the wrong brackets": (
        "This has the wrong kind of brackets: round ones call, and square ones pick an item."
    ),
    "an item for a list": (
        "`+` joins a list to a list, or a tuple to a tuple. One side here is a single item."
    ),
    "a key may be missing": "This looks in `{}` for a key that is not always there.",
    "assigns past the end": "`{}` has no item at this position yet, and `=` does not add one.",
    "finds the first copy": (
        "`.{}()` finds the first copy of a value, which need not be the one that the loop is at."
    ),
    "is for ==": (
        "`is` asks whether two things are the very same object, not whether they are equal."
    ),
    "takes zero for None": "This test cannot tell None from a `{}` that is 0 or empty.",
    "tests for empty wrongly": "This test does not tell whether `{}` is empty.",
    "if for elif": (
        "This starts a new `if`, so it is tested even when a branch above it has been taken."
    ),
    "and for or": "Check whether this condition needs both of its parts to be true, or only one.",
    "the wrong capitals": "Check the capital and small letters in this text.",
    "compares the wrong part": "This does not compare by the part of each item that matters.",
}
_COMMON = {
    "compares the wrong way round": "This comparison is the wrong way round.",
    "tests the opposite": "This tests the opposite of what is needed.",
    "the wrong comparison": "This comparison is true for the wrong values.",
    "True for False": "Check whether this should be True or False.",
    "off by one": "A value on this line is off by one.",
    "starts in the wrong place": "This range starts at the wrong number.",
    "the empty case": "The function goes wrong when {}. Deal with that case by itself.",
    "belongs after the loop": "This is inside the loop, but it belongs outside it.",
    "belongs before the loop": (
        "This is done again on every turn of the loop. It should be done once, before the loop."
    ),
    "belongs outside the if": (
        "This runs in only one branch of the `if`, but it is needed whichever is taken."
    ),
    "belongs inside the loop": "This is outside the loop, but it is needed on every turn.",
    "belongs inside the if": (
        "This runs whether or not the `if` above it is true, and it should not."
    ),
    "is not set afresh": (
        "`{}` is set only once, but it has to start afresh on every turn of the loop below."
    ),
    "stops too soon": "This line leaves too soon: there is still work to do.",
    "the loop does not move on": "This loop can go round without changing what it tests.",
    "the wrong starting value": "`{}` starts with a value that is wrong for some inputs.",
    "has no first value": "`{}` can be used before it has a value. It needs one before this line.",
    "replaces instead of adding": (
        "This replaces `{}` on every turn, so what it held before is lost."
    ),
    "overwritten before it is used": (
        "This overwrites `{}`, and the next line still needs its old value."
    ),
    "a position for its item": "`{}` says where an item is. Here the item itself is needed.",
    "an item for its position": "This is an item, and here its position is needed.",
    "the wrong function": "{}() is not the right function here.",
    "back to front": "The order here is back to front.",
    "changes the original": "The list `{}` itself is changed, but it is still needed as it was.",
    "not a copy": "This does not copy `{}`: both names stand for one list.",
    "text where a number is needed": "`{}` is text, and here a number is needed.",
    "a number where text is needed": "`{}` is a number, and here text is needed.",
    "not a whole number": "`{}` is a float, and here a whole number is needed.",
    "negatives are not allowed for": "Think about what happens when `{}` is negative.",
    "capitals are not allowed for": "Think about both capital and small letters in `{}`.",
    "brackets are missing": (
        "The operators on this line are worked out in another order than you meant."
    ),
    "a case is left out": "Some cases fit no branch of this `if`, and they need one.",
    "rounds down": "This division has to round up, so that what is left over counts too.",
    "returns without looking": "This returns True whatever `{}` has come to.",
    "is never brought up to date": "`{}` keeps this value through the whole loop, but must change.",
    "pass for continue": "`pass` does nothing, so the rest of this turn of the loop still runs.",
}
_LESS_COMMON = {
    "a special case": "The function goes wrong when {}. Deal with that case by itself.",
    "needs a turn": (
        "This line goes wrong when the loop next to it has nothing to go through. Deal with that"
        " case by itself."
    ),
    "the wrong variable": "`{}` is not the right variable here.",
    "returns the wrong thing": "This line returns the wrong thing.",
    "returns too much": "This returns more items than are wanted.",
    "leaves something out": "When this returns, some items are still left over.",
    "the wrong operator": "An operator on this line is not the right one.",
    "the wrong order": "Two things on this line are in the wrong order.",
    "the wrong sign": "Check the sign of a number on this line.",
    "the wrong number": "A number on this line is not right.",
    "the wrong text": "A piece of text on this line is not right.",
    "the wrong type": "The value here is not of the type that is needed.",
    "the wrong arguments": "{}() is not given the right arguments here.",
    "the wrong slice": "This slice takes the wrong part.",
    "the wrong end": "This works at the wrong end of the list.",
    "goes the wrong way": "This range should count in the other direction.",
    "a term too many": "A part of this calculation should not be there.",
    "a call too many": "The call of {}() spoils the value here.",
    "a line too many": "This statement does harm, and is not needed.",
    "a branch too many": "This branch does harm, and is not needed.",
    "a test too many": "This test keeps out cases that need the lines under it.",
    "tests too much": "A part of this condition should not be there.",
    "tests in the wrong order": "The parts of this condition are tested in the wrong order.",
    "lines in the wrong order": "This line and those near it are in the wrong order.",
    "branches in the wrong order": (
        "The branches of this `if` are in the wrong order: only the first that fits is taken."
    ),
    "elif for if": (
        "This is tested only when no branch above it was taken, but it is needed then too."
    ),
    "if for while": "This is done once at most, but it may have to be repeated.",
    "while for if": "This is repeated, but it should be done once at most.",
    "goes on too long": "The loop goes on after this, when its work is done.",
    "adds instead of replacing": "This builds on the old value, where it should replace it.",
    "a part for the whole": "`{}` is only a part. Here the whole is needed.",
    "the whole for a part": "`{}` has several parts. Here only one of them is needed.",
    "a list for its length": "This uses `{}` itself, where its length is needed.",
    "a list for an item": (
        "This wraps a value in a list or tuple, where the value itself is needed."
    ),
    "a list is spread out": "This adds the items of `{}` one by one, where all of it is one item.",
    "not in order": "`{}` is not always in order here.",
    "repeats are not allowed for": (
        "Think about what happens when `{}` holds a value more than once."
    ),
    "spaces are not allowed for": "Think about what happens when `{}` has spaces in it.",
    "looks past the end": "This can look past the end of `{}`.",
    "runs on when empty": "This loop goes on when `{}` is empty.",
    "does not wrap round": (
        "This position can be past the end, where it should start again from the beginning."
    ),
    "one item too many": "This loop goes through one item too many.",
    "is used again": "This item stays in `{}`, so it can be taken again.",
    "nothing found is not allowed for": (
        "This loop can end without finding anything, and then an item is lost."
    ),
    "the last one is left out": (
        "This is not done for the last item: it is needed once more when the loop is over."
    ),
}

# The widest first. Where one mends a line as another edit does, that only switched code off.
REMOVALS = (
    *("a line too many", "a branch too many", "a test too many"),
    *("tests too much", "a call too many", "a term too many"),
)
KINDS = {
    **{name: Kind(0, advice, "changes") for name, advice in _NEVER_MEANT.items()},
    **{name: Kind(0, advice, "helps") for name, advice in _SUSPECT.items()},
    **{name: Kind(0, advice) for name, advice in _SYNTAX.items()},
    **{name: Kind(1, advice) for name, advice in _USUAL.items()},
    **{name: Kind(2, advice) for name, advice in _COMMON.items()},
    **{name: Kind(3, advice) for name, advice in _LESS_COMMON.items()},
}
