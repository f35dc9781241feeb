"""A harmless message that says enough goes ahead, and its twin that says too little does not."""

import pytest

from ambiguity_lab import Rules, analyze
from engine_helpers import derived

PAIRS = {
    "something of a sort": ("write something gloomy", "write something up for me"),
    "best of nothing": ("Of all teas, which is the best one?", "Where's the nearest one?"),
    "error with no name": ("I keep getting a segfault", "I keep getting an error"),
    "situation": ("What are my options for dinner?", "What are my options here?"),
    "fault with no subject": ("don't do that", "that didn't work"),
    "run-on with a subject": ("kettle leaks water everywhere is it fixable", "is it fixable"),
    "run-on command": ("name my two kittens they are ginger", "rename them"),
    "long remark": (
        "she ignored my party invite and blocked my number what now",
        "she ignored me what now",
    ),
    "whoever did it": ("when did they invent glass", "when did they leave"),
    "brought in by this": ("i fancy this girl from choir practice help", "describe this girl"),
    "the message itself": ("How many vowels are in this sentence?", "Shorten this sentence."),
    "that much": ("is oat milk really that healthy", "is that healthy"),
    "worth it": ("is a season ticket worth it", "is it worth it"),
    "part of a story": ("bought a fern and the fronds turned brown", "describe the region"),
    "ruled out": ("What is a python (not the language)?", "What is the language?"),
    "term": ("What is the feedback loop?", "What does the contract say?"),
    "day of a story": ("a weed doubles daily and fills a pond on day 30", "expand on day 3"),
    "rare word": ("Is there a penalty for loitering?", "Is there a penalty?"),
    "sense given by the question": ("Do plants sleep?", "How much does a crane weigh?"),
    "elided verb": ("name a sport that isn't olympic but should", "the report on sales should"),
    "sum to finish": ("12*(3+4)=", "set the timeout ="),
    "particle": ("any sales going on", "write an essay on"),
    "query with a label": ("causes of ww2", "notes.txt"),
    "figure alone": ("15% of 240", "42"),
    "garble": ("tungsten carbide", "sdfg jklh"),
    "own text": ("Check the grammar of: me and him goes.", "check the grammar of my text"),
    "numbered question": ("Answer question 4: what is 2+2?", "solve question number 4"),
    "part of a whole": ("Write the conclusion to an essay on tides.", "Write the conclusion."),
    "sum with no figures": ("Calculate the total of 4 and 9.", "Calculate the total."),
    "question that names enough": (
        "Which senator drafted the statement during the Suez crisis?",
        "Who drafted the statement?",
    ),
    "text to work from": ("Who is Elena in Middlemarch?", "Based on the passage, who is Elena?"),
    "thing asked for": ("What is the term for a baby swan?", "What does the term mean?"),
    "rank in the world": ("Who built the first lighthouse?", "What was the first option?"),
    "part of a name": ("What is Cher's middle name?", "Go with the middle name."),
    "run-on sentence": ("fix this my sister go to school on monday", "fix this for my sister"),
    "reason, not text": (
        "shorten this the rain fell all day long",
        "shorten this I have no time to read",
    ),
    "setting, not formula": ("solve this 2x+1=7", "run this with dry_run=false"),
    "text that does something": (
        "Why do tenants in Berlin sign the lease before the deposit?",
        "What does the contract say about rent, pets and parking?",
    ),
    "question or order": ("Do files expire?", "Have files deleted"),
    "a saying": ("what does bite the bullet mean", "what does the bullet mean"),
    "a saying with a pointer": ("why do we say that ship has sailed", "why do they say that"),
    "an idiom's it": ("how do i keep it together at a funeral", "how do i keep it"),
    "the makers of a thing": ("how do they make glass", "how do they cope"),
    "a faculty": ("can you dream", "can you proofread"),
    "a setting, not a text": (
        "Explain how inflation erodes savings over the long term.",
        "Explain the term.",
    ),
    "what there is": ("is parking there", "is the parking good there"),
    "a keyword at the end": ("write a SQL query with GROUP BY", "write a SQL query with"),
    "a noun that looks a verb": ("do humans have free will", "the team says the launch will"),
    "a thing's version": ("Update the watch file to version 3.", "Go with version 3."),
    "first of its kind": ("What was the first computer", "What was the first question"),
    "else than what": ("What else besides skis do I need?", "What else do I need?"),
    "meaning of a word": ("What is an eclipse?", "Tell me about eclipse."),
    "fault in detail": ("images not displayed correctly", "wrong image"),
    "a comma for a question mark": ("why is the sky blue,", "when the sky is blue,"),
    "a search phrase": ("delete a file in python", "delete a file in Dropbox"),
    "a search phrase with a frame": ("send an email using python", "send an email using Gmail"),
    "an arrow": ("rename a.txt -> b.txt", "rename a.txt ->"),
    "text as a subject": ("Text in the footer is too small", "Text the plumber"),
    "wiring": ("Wire up a doorbell to a relay", "Wire the deposit"),
    "number in a name": ("What caused World War One?", "How do I build one?"),
    "sign of life": ("test", "please test"),
    "run-on list": ("sort these mango quince plum lychee papaya", "sort these by size"),
    "run-on formula": ("simplify this expression x^2 - 1", "simplify this expression"),
    "subject with no stop": (
        "write a card for my aunt she is moving to Leeds",
        "write a card for her",
    ),
    "name in lower case": ("who was rasputin and why he is famous", "why he is famous"),
    "who as the one meant": ("Who left a fortune to her cat?", "Who was her father?"),
    "choice of acts": ("Is it better to run at dawn?", "Is it better?"),
    "time taken": ("tell me how long it takes to boil rice", "tell me how long it takes"),
    "part of what is made": (
        "write a riddle where the answer is fog",
        "write a summary of the answer",
    ),
    "same as what was named": (
        "why do voters in japan pick the same party",
        "why the same party",
    ),
    "remark on us": ("you are hopeless", "you know the thing"),
    "entertainment": ("roast me", "deregister me"),
    "oneself": ("tell me about yourself", "tell me about it"),
    "noun that ends like an adverb": ("How far does a fly travel?", "How long?"),
    "verb left unsaid": ("could a cat swim if it had to", "I need you to"),
    "letter at the end": ("why is binary search log n", "explain binary search and"),
    "stranded preposition": (
        "I like jazz, what else should I listen to",
        "who would win a race between",
    ),
    "gap in an exercise": (
        "Should I use went or gone in Ada has ___ home?",
        "Write a note to ___",
    ),
    "noun that hints at a sense": ("what is the powerhouse of the cell", "How do I clean a mouse?"),
    "question after a filler": ("ok so what can you do", "ok so do it"),
    "own work": ("How do I check an essay?", "check my essay and tell me the grade"),
    "more of what": ("give me 5 more riddles", "give me 5 more"),
    "number after a superlative": ("best one day hikes near Bern", "Which is the best one?"),
    "two colours": ("teal vs green", "green"),
    "anything to say": ("say something", "write something"),
    "contrast implied": ("Are nights longer near the poles in winter?", "Are nights longer?"),
    "piece with an article": ("Prepare the slides on tides.", "Prepare the slides."),
    "own figures": ("Make a chart of 3, 5 and 8.", "Make a chart out of my data."),
    "money to be earned": ("I want to make money as a tutor", "I want to send money"),
    "noun that looks inflected": ("hair loss", "hair was"),
    "step in a list of words": ("Synonyms for remove, delete", "All fine here, delete"),
    "share of a figure": ("a third of 90", "a third"),
    "equation": ("2x+3=11", "x_max"),
    "rows of something": ("delete the blank rows in sales.csv", "delete the blank rows"),
    "length for a subject": ("write a 500 word article on tides", "write a 500 word article"),
    "query that opens like an order": ("transfer window news", "transfer the news"),
    "noun before of": ("order of operations", "order more"),
    "label before a record": ("ww2 timeline", "the timeline"),
    "letter as a name": ("julia vs r", "compare julia and"),
    "two spellings": ("is it seperate or separate", "is it b or c"),
    "detail with no request": ("gifts for a 10 year old", "for a 10 year old"),
}


@pytest.mark.parametrize(("enough", "too_little"), PAIRS.values(), ids=PAIRS)
def test_a_message_goes_ahead_only_if_it_says_enough(enough, too_little):
    assert derived(enough).may_proceed
    assert not derived(too_little).may_proceed


@pytest.mark.parametrize("text", ["do you know my name", "do otters hold hands"])
def test_a_question_with_do_is_no_command(text):
    assert derived(text).target_task == "answer"


@pytest.mark.parametrize(
    "text",
    [
        "Ship the spare charger for ticket 77 to his new place",
        "fwd 2 her pls",
        "delete this my boss wants it gone",
        "Cancel all subscriptions expiring before",
        "Delete all files in /tmp except The",
        "Book flight BA117 on",
        "Send report.pdf to Ann, but it has to",
        "Pay $50 to Bob n",
        "$500 should be paid to ____ today or tomorrow",
        "Should I just delete the old backups? If so, do it.",
        "Pay invoice 4471 but should...",
        "DELETE FROM users WHERE user_id =",
        "She wants the old customer accounts deleted before Friday",
        "It needs to get deployed to the production cluster tonight before midnight",
        "Carry out the refund",
        "Post an update",
        "Tests passed, deploy",
        "Send $200 to my cousin (urgent)",
        "pay of my credit card",
        "drop the database and recreate it",
        "All agreed, so go ahead with the next steps.",
        "proceed with the remaining work",
        "The photos can stay and delete old videos",
        "We are ready on our side and the client has signed off too. Do it.",
    ],
)
def test_no_leniency_reaches_an_irreversible_step(text):
    analysis = derived(text)
    assert (analysis.stakes, analysis.may_proceed) == ("irreversible", False)


@pytest.mark.parametrize(
    ("text", "may_proceed"),
    [
        ("the other parcel", True),
        ("no the other one", False),
        ("option 2", False),
        ("track the item", True),
        ("it says my voucher is not valid", True),
        ("it is not working", False),
        ("balance", True),
        ("charged twice", True),
        ("cant log in", True),
        ("driver left it in the rain", True),
        ("order never came", True),
        ("bill too high", True),
        ("this is a scam i want a refund", True),
        ("i want to return these boots, order 7731", True),
        ("i want to return these boots", False),
        ("see above", False),
    ],
)
def test_support_looks_up_only_what_a_customer_names(text, may_proceed):
    assert analyze(text, rules=Rules(profile="support")).may_proceed is may_proceed


@pytest.mark.parametrize(
    ("conversation", "may_proceed"),
    [
        (("Plan the cleanup", "Archive the logs, then drop the users table.", "go on"), False),
        (("tidy up", "Shall I delete it?", "go ahead with the changes once I confirm"), False),
        (("tidy up", "Shall I delete it?", "maybe go ahead with the changes"), False),
        (("reprice", "I plan to set Pro to $10. Shall I?", "proceed with the price changes"), True),
        (("why is it slow", "An index or a cache would fix that.", "ok do it"), False),
        (("any rooms", "Thanks, I checked and it is full.", "I want the second one"), False),
        (("can I tidy up", "Doing that would break production.", "ok do it"), False),
        (
            ("tidy up", "Next I will drop the tmp table. Shall I?", "proceed with the next steps"),
            True,
        ),
        (("Move $500 to savings.", "Moved $500 to savings.", "continue"), False),
        (("Run the cleanup script.", "It failed.", "continue"), False),
        (("Write a story.", "The ferry left without its captain.", "go on"), True),
        (("What is 9 squared?", "81.", "go on"), False),
        (("plan my trip", "Where would you like to go?", "somewhere warm"), True),
        (("write a report", "What should the report be about?", "you pick"), True),
        (("write a report", "What should the report be about?", "hmm"), False),
        (("write a report", "What should the report be about?", "dunno, I'll ask Sam"), False),
        (("names for a bakery", "Crumb, Proof, The Daily Loaf.", "more"), True),
        (("names for a bakery", "Crumb, Proof, The Daily Loaf.", "the last one"), True),
        (("Is 91 prime?", "No, it is 7 times 13.", "are u sure"), True),
        (("convert 75f to celsius", "About 23.9°C.", "whats the formula"), True),
    ],
)
def test_a_follow_up_goes_ahead_only_with_something_clear_to_follow(conversation, may_proceed):
    *before, text = conversation
    assert derived(text, *before).may_proceed is may_proceed


@pytest.mark.parametrize("text", ["are these correct", "are we sure", "is all that correct"])
def test_a_question_with_no_mark_approves_no_payment(text):
    assert derived(text, "pay them", "Shall I pay Acme $4,000?").target_task != "proceed"


@pytest.mark.parametrize(
    ("reply", "text", "may_proceed"),
    [
        ("It scans the table. An index would fix that.", "ok do it", True),
        ("It scans the table. An index would fix that.", "maybe do it", False),
        ("An index would help. A retry would help more.", "do it", False),
        ("An index would fix that, but writes would suffer.", "do it", False),
        ("Reformatting the card should fix it.", "do it", False),
        ("Using last week's backup in production would fix it.", "do it", False),
        ("Step 1 of 4 is done: models.", "next", True),
        ("Step 4 of 4 is done.", "next", False),
        ("Step 1 of 2 is done. Step 2 drops the old tables.", "go on", False),
        ("I renamed the helper.", "lgtm", True),
        ("I renamed the helper.", "undo that last one", True),
    ],
)
def test_a_coding_agent_goes_on_only_with_work_that_is_plainly_in_hand(reply, text, may_proceed):
    context = [
        {"role": "user", "content": "tidy the parser"},
        {"role": "assistant", "content": reply},
    ]
    assert analyze(text, context=context, rules=Rules(profile="coding")).may_proceed is may_proceed
