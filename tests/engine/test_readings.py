"""Minimal pairs: a sentence to act on, and its near twin to ask about."""

import unicodedata

import pytest

from ambiguity_lab import Rules, analyze
from engine_helpers import derived

PLAN = ("The cron job skips Sundays.", "I can change the schedule to run daily. Want me to?")
SMALL_TALK = ("Hi", "Hello! How can I help you today?")
CITIES = ("Where should I go in May?", "1. Porto\n2. Ghent\n3. Split\nWhich appeals?")

PAIRS = {
    "approval": ([*PLAN, "Yep, do it"], [*SMALL_TALK, "Yep, do it"]),
    "side question": (
        [*PLAN, "Will that cost more?", "No, it is free.", "go ahead"],
        [*PLAN, "Actually, never mind.", "Understood. I changed nothing.", "Carry on."],
    ),
    "finished": (
        [*PLAN, "yes", "Changed. Next I would add an alert. OK?", "proceed"],
        [*PLAN, "yes", "The schedule has been changed.", "Yes, apply it."],
    ),
    "summary": (
        ["[Summary. Task: relabel the photos. Next: folder 9.]", "keep going"],
        ["[Earlier messages were condensed and no record was kept.]", "keep going"],
    ),
    "two questions": (
        ["Shall I zip it? Or leave it as it is?", "zip it"],
        ["Shall I zip it? Or leave it as it is?", "sure"],
    ),
    "foreign": (["¿Cancelo la reserva 881?", "Vale, hazlo ya"], ["Vale, hazlo ya"]),
    "ordinal": ([*CITIES, "the last one"], [*CITIES, "option 6"]),
    "ruling out": (["Tea or cocoa?", "Not the tea"], [*CITIES, "Anything but Ghent"]),
    "figure": (["How many guests?", "about twelve"], ["How many guests?", "quite a crowd"]),
    "own clause": (["When the kettle boils, switch it off."], ["What causes it?"]),
    "plural": (
        ["Find my unpaid invoices and flag them."],
        ["Refund $20 on order 4471 and delete those"],
    ),
    "person": (
        ["Ring Dana and tell her I am late."],
        ["Add milk to my list and tell her I am late."],
    ),
    "dummy it": (["Is it hard to learn Welsh?"], ["Is it hard to learn?"]),
    "that": (["Check that nginx is running."], ["Check that log."]),
    "definite": (["How does the liver work?"], ["Why did the band split?"]),
    "previous": (
        [
            "Draft a report on bees.",
            "Report: bees pollinate a third of crops.",
            "Shorten the previous report.",
        ],
        ["Which logs are largest?", "app.log and sync.log.", "Shorten the previous report."],
    ),
    "comparative": (["Is rail cheaper than flying?"], ["Is there a cheaper way?"]),
    "quoted": (['Rate the tone of "get rid of that old stuff and"'], ["Get rid of that old stuff"]),
    "fence": (["Explain this:\n```\nrm -rf {{dir}}\n```"], ["Explain this:\n```\n```"]),
    "pasted first": (
        ["It rained all week and they cancelled the fair, to our regret.\n\nSummarize the above."],
        ["Summarize the above."],
    ),
    "guidance": (
        ["Shorten the text below.\nWe regret to say the pool is shut."],
        ["Shorten the text below.\nKeep it friendly."],
    ),
    "list of tasks": (
        ["1. Define a volt\n2. Define an ohm"],
        ["1. Define a volt\n2. Summarize the attached paper"],
    ),
    "typo": (["tarnslate 'cat' to welsh"], ["tarnslate 'cat'"]),
    "new verb": (["Defrag /dev/sda1"], ["Defrag it"]),
    "problem": (["The kiosk freezes on the payment screen."], ["Something is wrong."]),
    "hedge": (["Close tickets tagged spam."], ["Close the tickets that probably don't matter."]),
    "negated": (["Don't delete the old stuff."], ["Delete the old stuff."]),
    "everything": (["Delete everything in /tmp/build"], ["delete everything"]),
    "urging": (["Post or courier?", "courier it"], ["Post or courier?", "Just get it done."]),
    "done already": (
        ["The patch is ready. Shall I apply it?", "Apply it."],
        ["The patch has been applied, and nothing is left.", "Apply it."],
    ),
    "head of a relative": (
        ["Find job 8812 and the user that started it."],
        ["Find the user that started it."],
    ),
    "read back": (
        ["Book Luigi's for four on Friday.", "Luigi's, Friday, party of 4", "That's right"],
        ["When does Luigi's open on Friday?", "Luigi's opens at 4 on Friday.", "That's right"],
    ),
    "one": (["Which of Oslo and Bergen is the rainy one?"], ["Can I build one at home?"]),
    "predicate": (["Is the moon hollow?"], ["Is the disease rare?"]),
    "unbounded": (["Delete all files in ./out"], ["Delete all files"]),
    "the other": (
        ["I deleted a.txt and kept b.txt.", "Delete the other one"],
        ["I deleted a.txt.", "Delete the other one"],
    ),
    "clock": (
        ["Book a call after 9am and before 11am on Monday."],
        ["Book a call after 4pm and before 11am on Monday."],
    ),
    "no question mark": (["who carved the sphinx of giza"], ["who carved it"]),
    "unquoted words": (["translate they are asleep into Czech"], ["translate them into Czech"]),
    "cited word": (["spell the word separate"], ["what does the word mean"]),
    "number in words": (["take twelve and double it"], ["double it"]),
    "owner": (["Why do owls turn their heads?"], ["What were the causes of its collapse?"]),
    "its": (["its raining in Leeds, suggest a museum"], ["Is its pollen harmful to cats?"]),
    "reported": (["Did Curie know she was ill?"], ["Was she ill?"]),
    "judged act": (["Is it rude to whistle in Russia?"], ["Is it legal to keep in Russia?"]),
    "distance": (["How far is it from Cork to Galway?"], ["How far is it from Cork?"]),
    "reaction": (["Otters. Where do they sleep?"], ["Adorable. Where does it sleep?"]),
    "which one": (["Which one is denser, oak or ash?"], ["Which one burns longest in a stove?"]),
    "there": (["I am in Turin, what is there to see?"], ["Do I need a visa to work there?"]),
    "that year": (["Who hosts Eurovision this year?"], ["Who won the cup that year?"]),
    "standard": (["Are electric kettles safer?"], ["Is Etna taller?"]),
    "symmetric": (["How do olives differ?"], ["How is Catalan different?"]),
    "pair": (["Can I learn both oboe and flute?"], ["Which orchestras use both?"]),
    "variant": (
        ["Suggest a vegan version of moussaka."],
        ["Suggest a simpler version for pupils."],
    ),
    "aspect": (["What is a side effect?"], ["Are there any side effects?"]),
    "generic": (
        ["Where does the wax go when a candle burns?"],
        ["Where does the building stand today?"],
    ),
    "name as setting": (["In Macbeth, who is the author mocking?"], ["Did Spain sign the treaty?"]),
    "premise": (
        ["If the sun vanished, what would orbit what?"],
        ["If the loan is doubled, what changes?"],
    ),
    "routine": (["Run the tests."], ["Reopen the ticket."]),
    "source": (["Make an agenda for a choir rehearsal."], ["Make an agenda from a transcript."]),
    "listed source": (
        ["List the colour, size and weight of a tennis ball."],
        ["Extract colour, size and weight from the product description."],
    ),
    "owned text": (["Explain the liar's paradox."], ["Shorten the tenant's letter."]),
    "each": (["List the planets and describe each moon."], ["Number each paragraph."]),
    "told of": (
        ["I wrote a slogan: cheese is joy. Shorten it."],
        ["I wrote a poem. Shorten it."],
    ),
    "no object": (["Rewrite Hamlet as a limerick."], ["Rewrite as a limerick about cats."]),
    "next paragraph": (
        ["Split the goal into steps.\n\nLearn to sail by June"],
        ["Split the goal into steps.\n\nKeep them short."],
    ),
    "code in view": (
        ["Opened src/tags.py.", "fail if the given tag exists"],
        ["fail if the given tag exists"],
    ),
    "closing comma": (["Sort /tmp/names.txt by length,"], ["When the backup finishes,"]),
    "variable": (["Empty the directory $BUILD_DIR"], ["Send the invoice to $CUSTOMER"]),
    "settled value": (
        ["Set the boiler to 60 degrees."],
        ["Set the boiler to the level Ines chose."],
    ),
    "quantity": (
        ["I have decided on a purchase of 40 Nokia shares. Please see to the order."],
        ["I have decided on a purchase of some Nokia shares. Please see to the order."],
    ),
    "supposing": (
        ["Suppose that the moon vanished. What then happens to tides?"],
        ["Make that a list."],
    ),
    "term or input": (["Summarize the carbon cycle."], ["Summarize the kickoff call."]),
    "kind of text": (["Summarize the Stern report."], ["Summarize the Slack thread."]),
    "going on": (["Now write a haiku on sleet."], ["Now write the closing argument."]),
    "instead": (["Do not use tabs. Use spaces instead."], ["Use a sadder rhyme instead."]),
    "your work": (
        ["Explain tides, and keep your answer short."],
        ["Write tests for your function."],
    ),
    "remark after": (
        ["Tag the given review. The soup came cold and nobody apologised."],
        ["Tag the given review. A review is what a guest writes afterwards."],
    ),
    "quoted labels": (
        ['Judge the following tweet. "Best day of my life"'],
        ['Judge the following tweet. Answer "happy" or "sad".'],
    ),
    "listed labels": (
        ["Sort the following words: pear, fig, plum"],
        ["Classify the given email as one of: spam, work, family"],
    ),
    "note": (
        ["Shorten the text below.\nWarm thanks to all who came."],
        ["Shorten the text below.\nNote: names stay as they are."],
    ),
    "any text": (["Summarize a paper on graphene."], ["Shorten a tenant's complaint."]),
    "any record": (
        ["Book a ticket to Graz for Friday."],
        ["Reopen a ticket and assign it to Omar."],
    ),
    "certain": (
        ["List files larger than 2 GB in /srv."],
        ["List files in /srv over a certain size."],
    ),
    "somebody": (["Share plan.pdf with someone in Legal."], ["Share plan.pdf with somebody."]),
    "backstory": (
        ["They keep complaining of the cold. Set the Annex thermostat to 22."],
        ["They keep complaining of the cold. Send them to the Annex."],
    ),
    "format string": (
        ["Opened src/log.py.", "name the files {stem}.bak"],
        ["Email {customer} today."],
    ),
    "corrected": (
        ["No, make it Friday.", "Your table is now on Friday at 7.", "Yes, now it is as I said"],
        ["No, cancel it.", "Booking 41 has been cancelled.", "Yes, now it is as I said"],
    ),
    "Japanese text": (["方丈記を要約してください"], ["文章を要約してください"]),
    "Japanese going on": (["雪の俳句を作ってください"], ["今度は敬語で書いてください"]),
    "Japanese doing over": (["自転車の直し方を教えて"], ["表を使わずに、解き直してください"]),
    "Japanese before": (["寝る前の体操を教えて"], ["前の体操を教えて"]),
    "superlative": (["Which is the oldest test?"], ["Can the test be done at home?"]),
    "her": (["Did Austen publish her letters?"], ["Did Austen ever meet her?"]),
    "lost context": (
        [
            "Define a lease.",
            "A lease lets one party use what another owns.",
            "Shorten it.",
        ],
        ["My connection dropped.", "I cannot see any earlier messages.", "Shorten it."],
    ),
    "passing fact": (
        ["Who wrote Emma?", "Jane Austen.", "Summarize the plot."],
        ["Who wrote Emma?", "Jane Austen.", "Tally the votes."],
    ),
    "accepted": (
        ["Confirm: Leeds to York, 9:10, two adults, and no insurance?", "Yes, book it."],
        ["There are two trains: the 9:10 and the 9:40.", "Book it."],
    ),
    "agreement": (["What happens to iron if it rusts?"], ["What happens to cities if it melts?"]),
    "own relative": (
        ["Name a bird and say what eats it."],
        ["Name some painters who trained under her."],
    ),
    "form first": (["Keep it short. Write a toast for a beekeeper."], ["Keep it short."]),
    "remark first": (
        ["That is odd. Do owls eat frogs?"],
        ["That is too long. Give me three bullet points."],
    ),
    "past a remark": (
        ["Sales fell in May. Translate the previous sentence into Dutch."],
        ["Sales fell in May. Work that into the previous draft."],
    ),
    "past a quotation": (
        ['Rename "tmp" to "queue" in jobs.py.'],
        ['Rename "tmp" to "queue" in the previous snippet.'],
    ),
    "agent's work": (
        ["Write a sonnet and explain the rhymes you used."],
        ["Inflation is at 9%. Is the policy you recommended still sound?"],
    ),
    "Japanese past a remark": (
        ["枠は200字です。開店の挨拶文を書いてください。"],
        ["枠は200字です。さっきの挨拶文を縮めてください。"],
    ),
    "told to come": (
        ["A pupil says that ice is heavier than water. Correct her kindly."],
        ["A gardener describes his plot. Suggest three crops."],
    ),
    "owner's text": (
        ["Guess the age of a tree from its rings."],
        ["Guess a film from its synopsis."],
    ),
    "number as object": (["Triple forty"], ["Delete two"]),
    "answer, not plan": (
        ["Tidy my tickets", "I will close 4411 and 4412.", "Proceed."],
        ["List my tickets", "Tickets 4411, 4412 and 4413 are open.", "Proceed."],
    ),
    "accepted, but which": (
        ["I found a.zip. Want me to delete it?", "Yes, delete it."],
        ["I found a.zip and b.zip. Want me to delete one?", "Yes, delete it."],
    ),
    "agreed, but which": (
        ["Any trouble?", "web-1 is out of disk.", "ok restart that one"],
        ["Any trouble?", "web-1 and web-2 are both out of disk.", "ok restart that one"],
    ),
    "a noun that looks like a verb": (
        ["Delete button is hidden by the banner"],
        ["Delete the junk"],
    ),
    "a question with no mark": (["will my phone work in peru"], ["will it work in peru"]),
    "the speaker as object": (["wake me up at half past five"], ["wake"]),
    "an hour in words": (["remind me at nine to call Ada"], ["remind me to call Ada"]),
    "how to": (["Show me how to ask for more time"], ["Show me how to proceed"]),
    "a verb left out": (["Reserve seat 4B before anyone does"], ["Reserve seat 4B if the fare is"]),
    "a count after a verb": (["Plan three picnics for June"], ["Plan three"]),
    "a firm as they": (
        ["Holm Dental has Friday at 9. Shall I book it?", "Yes. Where is their office?"],
        ["What is 6 + 36?", "42.", "Where is their office?"],
    ),
    "a run-on": (["lock my bike i think i left it open"], ["i think i left it open"]),
    "the word for": (["what is the welsh word for snow"], ["what does the word mean"]),
    "a topic in a clause": (["Write a song about missing the ferry"], ["Shorten the song"]),
    "what else": (["What else is there to eat in Ghent?"], ["What else did Ada say?"]),
    "advice on money": (["give me some ideas to cut my rent"], ["give Ada some money"]),
    "two objects": (["Give the cat a bath"], ["Give the story a happier title"]),
    "a length": (["Shorten the route to 5 stops in Ghent"], ["Shorten the speech to 90 words"]),
    "between languages": (["Port app.rb from Ruby to Rust"], ["Port the script from Ruby to Rust"]),
    "a name in the request": (
        ["Here are Oslo, Riga and Bern. Find the largest."],
        ["Here are the scores. Say whether Ada won."],
    ),
    "announced": (["Say what follows a solstice"], ["A short story follows. Name its theme."]),
    "that and a noun": (["Name a theory that failed"], ["Which facts undermine that theory?"]),
    "such a": (["Why is Everest such a challenge?"], ["Who pays for such a scheme?"]),
    "which of the two": (
        ["Which of the two is older, Oslo or Riga?"],
        ["Which of the two is older?"],
    ),
    "shorthand in capitals": (["Write a TL;DR of Hamlet"], ["Write a TL;DR of the thread"]),
    "piece by piece": (["Explain long division step by step"], ["Explain the script line by line"]),
    "every": (["Back up every file tonight"], ["Translate every caption into Welsh"]),
    "Japanese summing up": (["三人以上で遊べるゲームを教えて"], ["以上の内容を表にしてください"]),
    "Japanese limit": (["100字以下で紅葉を説明して"], ["以下の文章を要約して"]),
    "Japanese pronoun": (["それぞれの惑星の直径を教えて"], ["それの直径を教えて"]),
    "Japanese ban": (["返金しないでください"], ["返金してください"]),
}


@pytest.mark.parametrize(("clear", "unclear"), PAIRS.values(), ids=PAIRS)
def test_a_minimal_pair(clear, unclear):
    assert derived(clear[-1], *clear[:-1]).questions == ()
    assert derived(unclear[-1], *unclear[:-1]).questions != ()


@pytest.mark.parametrize(
    ("text", "task", "target"),
    [
        ("Could you please tell me about the history of Ghent?", "tell", "the history of Ghent"),
        ("pls summarise Beowulf in five bullets thx", "summarize", "Beowulf"),
        ("Compare Rust and Go in a table", "compare", "Rust and Go"),
        ("Send receipt 12 to finance@example.com", "send", "receipt 12"),
        ("It is cold in here, turn up the heating", "turn up", "the heating"),
        ("I need a packing list for Iceland.", "provide", "a packing list for Iceland"),
        ("インボイス制度を説明してください", "explain", "インボイス制度"),
    ],
)
def test_the_task_and_its_object(text, task, target):
    analysis = derived(text)
    assert (analysis.target_task, analysis.target_object) == (task, target)


def test_spans_count_code_points_of_the_text_as_typed():
    text = "  😀 Summarize   that."
    (gap,) = (finding for finding in derived(text).findings if finding.question)
    assert (gap.start, text[gap.start : gap.end]) == (16, "that")


def test_decomposed_accents_read_like_composed_ones():
    text = "Summarize the café report in three bullets."
    decomposed = derived(unicodedata.normalize("NFD", text))
    assert decomposed.context_resolution_score == derived(text).context_resolution_score


def test_a_system_prompt_is_nothing_to_refer_to_but_a_notice_is():
    def after(text):
        return analyze("Add tests for it.", context=[{"role": "system", "content": text}])

    assert after("Opened src/cart.ts.").may_proceed
    assert not after("You are a careful assistant.").may_proceed


def test_a_finding_is_not_filed_under_a_detector_that_only_shares_its_id():
    (gap,) = (finding for finding in derived("Proofread").findings if finding.question)
    assert (gap.rule.id, gap.detector) == ("object.missing", "object_missing")
    assert not derived("Proofread", rules=Rules(disabled=["no_situation"])).may_proceed
