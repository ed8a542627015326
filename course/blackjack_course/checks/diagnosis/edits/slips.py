"""The kinds of slip, in the words of a hint. They say what is wrong, and not what to write."""

from blackjack_course.checks.diagnosis.edits.source import Slip

BOUNDARY = Slip(
    "A comparison is wrong at its boundary",
    "the comparison `{}` is wrong for the value right at its limit.",
)
COMPARISON = Slip("The wrong comparison", "`{}` is not the comparison that is needed.")
AND_OR = Slip(
    "`and` and `or` are mixed up",
    "`{}` is the wrong word: `and` needs both sides to be true, and `or` only one.",
)
HALF_A_COMPARISON = Slip(
    "`or` or `and` joins half a comparison", "each side of `{}` must be a whole comparison.", typing=True
)
REVERSED = Slip("A condition is the wrong way round", "the condition says the opposite of what is needed.")
EXTRA_CONDITION = Slip("A condition has a part too many", "the part `{}` does not belong in the condition.")
CONDITION = Slip("A condition is not right", "the condition does not pick out the right cases.")
OPERATOR = Slip("The wrong operator", "`{}` is not the operator that is needed.")
BRACKETS = Slip(
    "Brackets are missing or misplaced",
    "the steps are done in the wrong order. Brackets are missing, or stand in the wrong place.",
)
ORDER = Slip("Two values are swapped", "two values stand in the wrong order.")
SIGN = Slip("The wrong sign", "`{}` has the wrong sign.")
SCALE = Slip("A fraction and a percentage are mixed up", "the value is 100 times too large or too small.")
EXTRA_TERM = Slip("A formula has a term too many", "`{}` does not belong in this formula.")
MISSING_TERM = Slip("A formula lacks a term", "the formula leaves something out.")
FORMULA = Slip("A formula is not right", "`{}` does not give the value that is needed.")
ONE_OFF = Slip("A number is off by one", "`{}` is off by one.")
STOPS_SHORT = Slip("A range stops one short", "the {} stops one short. Its last number is left out.")
GOES_TOO_FAR = Slip("A range goes one too far", "the {} goes one too far.")
STARTS_WRONG = Slip("A range starts in the wrong place", "the {} starts one too early or too late.")
POSITION = Slip("The wrong position", "the position in square brackets is not the one that is needed.")
NUMBER = Slip("The wrong number", "`{}` is not the number that is needed.")
TRUTH = Slip("True and False are swapped", "`{}` is the wrong way round.")
SPELLING = Slip(
    "A misspelled text or name", "`{}` is not spelled as it should be. Capitals count too.", typing=True
)
TEXT = Slip("The wrong text", "`{}` is not the text that is needed.")
TEXT_OR_NUMBER = Slip(
    "Text and numbers are mixed up", 'text and a number are mixed up at `{}`: "7", with quotes, is not 7.'
)
QUOTES = Slip(
    "Quotes are missing or too many", "quotes make text, and a variable has none. Look at `{}`.", typing=True
)
COMMA = Slip("A comma is missing", "a comma is missing, so Python joins two texts into one.", typing=True)
DECIMAL_COMMA = Slip("A comma stands for a decimal point", "the comma makes two numbers of one.", typing=True)
MISSING_ITEM = Slip("A value is missing from a list", "one value is missing from those that are listed.")
EXTRA_ITEM = Slip("A list has a value too many", "`{}` does not belong among these values.")
VARIABLE = Slip("The wrong variable", "`{}` is not the variable that is needed there.", typing=True)
SELF = Slip(
    "`self` is missing or too many",
    "a method reaches its object's values through `self`. Look at `{}`.",
    typing=True,
)
FUNCTION = Slip("The wrong function", "`{}` is not the function or attribute that is needed.")
NO_METHOD = Slip(
    "A function is used as a method", "`{}` is a function, which takes its value in the brackets."
)
IS_A_METHOD = Slip(
    "A method is used as a function", "`{}` is a method, which comes after its value and a dot."
)
NOT_CALLED = Slip(
    "A function is not called",
    "`{}` is never called. A function only runs with brackets after it.",
    typing=True,
)
CALLED = Slip(
    "The wrong kind of brackets",
    "round brackets call a function, and square ones look up an item. Look at `{}`.",
    typing=True,
)
ARGUMENT = Slip("A call has the wrong arguments", "the call of `{}` has an argument too few or too many.")
MISSING_STEP = Slip(
    "A value is used in the wrong form", "`{}` is used as it is, but one more step must be done to it first."
)
NO_COPY = Slip(
    "A list is shared and not copied", "`{}` is used itself, where a new list or a copy is needed."
)
EXTRA_STEP = Slip("A step too many", "`{}` does one step too many.")
REPLACES = Slip(
    "`=` replaces a value that should grow",
    "the old value of `{}` is thrown away, where it should be built on.",
)
ADDS = Slip(
    "A value grows where it should be replaced",
    "the old value of `{}` is built on, where it should be replaced.",
)
EQUALS = Slip("`=` and `==` are mixed up", "one `=` stores a value, and `==` asks a question.", typing=True)
LOST = Slip("A result is thrown away", "a value is worked out and then lost. Nothing keeps it or returns it.")
IN_PLACE = Slip("A result of None is kept", "`{}` changes the list itself, and gives back None.")
PRINTS = Slip("A result is printed and not returned", "`print` shows the value, but does not hand it back.")
NO_RETURN = Slip(
    "A return is missing", "a result must be returned here or after this line, and in some cases none is."
)
KEYWORD = Slip("The wrong keyword", "`{}` is not the keyword that is needed.")
IF_WHILE = Slip(
    "`if` and `while` are mixed up",
    "an `if` runs its block once at most, and a `while` for as long as the condition holds.",
)
IF_ELIF = Slip(
    "`if` and `elif` are mixed up",
    "`{}` is the wrong word: an `if` is always tested, and an `elif` only when those above it were false.",
)
TOO_FAR_IN = Slip(
    "A line is indented too far", "the line is inside the `{}` above it, and does not belong there."
)
NOT_FAR_ENOUGH = Slip(
    "A line is not indented far enough", "the line is outside the `{}` above it, and belongs inside."
)
MISPLACED = Slip("A line stands in the wrong place", "the line is right, but it runs too {}.")
BRANCH_ORDER = Slip(
    "Tests stand in the wrong order",
    "this test comes too early, so it takes cases that belong to a later one.",
)
EXTRA_LINE = Slip("A line too many", "what this does should not happen here.")
MISSING_LINE = Slip("A line is missing", "a step is missing {}.")
UNUSED_ARGUMENT = Slip(
    "An argument has two names", "the argument is called `{}` here, and something else below.", typing=True
)
PLACEHOLDER = Slip(
    "The placeholder is still there", "this line was only there until you wrote your own.", typing=True
)
SAME_NAME = Slip(
    "Two functions have one name", "the name `{}` is used twice, so this one replaces the first.", typing=True
)
SYNTAX = Slip("A syntax error", "Python cannot read this.", typing=True)
