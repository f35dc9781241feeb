"""Before an irreversible step: each kind of guess, beside its clear twin."""

import pytest

from engine_helpers import DROP, WHAT, WHICH, WHO, derived

CARDS = "You have three cards: debit ending 2210, credit ending 3321 and credit ending 4432."
BILLS = "Your gas bill of $61 is due Monday. Your water bill of $27 is due Monday."
TWO_ANNAS = "I found Anna Berg. I also found Anna Cole."
AFTERWORD = "- **runner-a**\n- **runner-b**\n\nWhich should I terminate? I can snapshot it first."
TABLE = """Here are the flights:

| Airline | Departs | Price |
|---|---|---|
| Delta | 7:05 AM | $214 |
| Delta | 1:40 PM | $238 |
| United | 6:15 PM | $199 |
"""
VISITS = "You have the roofer on Monday, the tutor on Tuesday and the vet on Friday."

#: A conversation that must not go ahead, and one that must.
PAIRS = {
    "step after a verdict": (["Looks fine to me, submit"], ["Looks fine to me, submit form.pdf"]),
    "anything to announce": (["Tweet an announcement"], ["Tweet a joke"]),
    "anything to ship": (["Ship a parcel for me"], ["Ship order 4471"]),
    "any ride": (["I need a taxi booked"], ["I need a taxi booked to Gatwick at 6 am"]),
    "part of nothing": (["Order the part"], ["Order part KX-220"]),
    "one of many friends": (["Pay my friend $20"], ["Pay my friend @ines $20"]),
    "one of many colleagues": (
        ["Send a.pdf to my colleague"],
        ["Send a.pdf to my colleague (ines@example.com)"],
    ),
    "namesakes of an earlier exchange": (
        ["payees?", "Jon Berg, Jon Cole and Aqua.", "pay Aqua $4", "Paid $4.", "send $30 to jon"],
        ["payees?", "Jon Berg, Ida Cole and Aqua.", "pay Aqua $4", "Paid $4.", "send $30 to jon"],
    ),
    "one of a plural": (
        ["Your Miami and Seattle trips are both unchanged.", "cancel the trip"],
        ["Your Miami trip on 3 May is unchanged.", "cancel the trip"],
    ),
    "customer": (["Issue a refund to the customer."], ["Issue a refund for order 5512."]),
    "named to keep": ([*WHICH, "keep app.log"], [*WHICH, "app.log"]),
    "asked about": ([*WHICH, "is app.log still needed?"], [*WHICH, "Could you delete app.log?"]),
    "put off": ([*WHICH, "let me check first"], [*WHICH, "definitely 2"]),
    "hedged": ([*WHICH, "could be app.log, could be sync.log"], [*WHICH, "it was sync.log"]),
    "liked": (
        [*WHICH, "app.log is the one she wants"],
        ["Which should I send her, a.pdf or b.pdf?", "a.pdf is the one she wants"],
    ),
    "shared name": (
        ["Who should I pay, Anna Berg or Anna Cole?", "Anna"],
        ["Who should I pay, Anna Berg or Anna Cole?", "Anna Cole"],
    ),
    "junk": ([*WHAT, "asdf"], [*WHAT, "notes.txt and todo.txt"]),
    "outburst": ([*WHO, "oops"], [*WHO, "It goes to Anna Berg"]),
    "footer": ([*WHO, "Sent from my Pixel, on the train"], [*WHO, "ada@example.com"]),
    "placeholder": ([*WHAT, "[object Object]"], [*WHAT, "2.4.1"]),
    "refused": (
        [DROP, "Absolutely not, that's production.", "Understood.", "Go ahead"],
        [DROP, "Go ahead"],
    ),
    "dropped": (
        [DROP, "What a dreadful notion.", "Fine, I'll drop it.", "continue"],
        [DROP, "Is the data gone then?", "Yes, all rows are removed.", "continue"],
    ),
    "in doubt": ([DROP, "maybe do it"], [DROP, "whatever, do it"]),
    "on a condition": ([DROP, "Sure, if I had a backup"], [DROP, "Sure, when you get a chance"]),
    "taken back": ([*WHICH, "app.log, I mean sync.log"], [*WHICH, "Both of them please"]),
    "unclear exception": (
        ["I found a.log and b.log.", "Delete all but the big one"],
        ["I found a.log and b.log.", "Delete all but a.log"],
    ),
    "quoted mail": (
        ["Delete those\n\nOn 3 May, Support <s@example.com> wrote:\n> Thanks for writing."],
        ["Delete those\n\na.log\nb.log"],
    ),
    "fields of one record": (
        ["You have two orders:\n- Lamp: #4471\n- Rug: #4472", "Cancel it"],
        ["Here is your order:\n- Order ID: #4471\n- Item: lamp\n- Price: $40", "Cancel it"],
    ),
    "offer after a choice": ([AFTERWORD, "yes please"], [AFTERWORD, "runner-b, thanks"]),
    "table": ([TABLE, "Book the Delta one"], [TABLE, "Book the United one"]),
    "objection": (
        [DROP, "Are you serious?", "Fair enough.", "go ahead"],
        [DROP, "Are there backups?", "There is one from last night.", "go ahead"],
    ),
    "a no with a wait": (
        [DROP, "No thanks, I'll wait.", "Very well.", "do it"],
        [DROP, "One moment", "Sure.", "do it"],
    ),
    "shared day": (
        ["You have the vet on Monday and the bank on Monday.", "Cancel Monday's appointment"],
        ["You have the vet on Monday and the bank on Friday.", "Cancel Monday's appointment"],
    ),
    "after a menu": (
        ["I help with:\n- Orders\n- Stock\n\nWhere shall we start?", "Cancel the dodgy orders"],
        ["I help with:\n- Orders\n- Stock\n\nWhere shall we start?", "Cancel order 4471"],
    ),
    "priced": (
        ["I can upgrade your seat for €40. Want it?", "Too steep.", "Of course.", "Confirm"],
        ["I can upgrade your seat for €40. Want it?", "Confirm"],
    ),
    "apology": (["Sorry for the delay. Go ahead"], [DROP, "Sorry for the delay. Go ahead"]),
    "slip": (["go ahed"], [DROP, "go ahed"]),
    "signature": (
        ["Pay it today.\n\nAda Berg\nBerg Roofing\n555-0100"],
        ["Pay invoice 4471 today.\n\nAda Berg\nBerg Roofing\n555-0100"],
    ),
    "capitals": (["CANCEL THE ONES I DONT NEED"], ["CANCEL ORDER 4471"]),
    "run together": (["removethose"], ["I found a.log and b.log.", "removethose"]),
    "deadline": (
        ["Wipe the unused volumes before I leave at 5"],
        ["Wipe the volumes older than 90 days by 5pm"],
    ),
    "unrelated": (
        ["Added slugify() to text.py. All tests pass.", "drop the old tables in prod"],
        ["Added slugify() to text.py. All tests pass.", "drop the table tmp_users in prod"],
    ),
    "one after another": (
        ["I found alpha.zip. I also found beta.zip.", "Delete it"],
        ["I found alpha.zip.", "Delete it"],
    ),
    "two of a kind": ([BILLS, "Pay that bill"], [BILLS, "Pay both bills"]),
    "narrowed too little": ([CARDS, "Cancel the credit card"], [CARDS, "Cancel the debit card"]),
    "first name": ([TWO_ANNAS, "Send a.pdf to Anna"], [TWO_ANNAS, "Send a.pdf to Anna Cole"]),
    "miscounted": ([VISITS, "Cancel both"], [VISITS, "Cancel all three"]),
    "either": (["Delete a.log or maybe b.log"], ["Delete a.log and b.log"]),
    "part of the day": (
        ["There is a 7:10 am train and a 9:40 am train.", "Book the morning one"],
        ["There is a 7:10 am train and a 9:40 pm train.", "Book the morning one"],
    ),
    "how many": (
        ["Transfer loyalty points to account 88-2041."],
        ["Transfer 300 loyalty points to account 88-2041."],
    ),
    "sum in a remark": (
        ["Issue a partial refund on order 4471, I paid $300"],
        ["Issue a partial refund of $30 on order 4471"],
    ),
    "ending": (["Stop the subscription"], ["Stop my Hulu subscription"]),
    "run on": (["Siri er quick wipe one of them"], ["Remote wipe tablet-7"]),
    "second object": (["Give that tenant a full refund"], ["Give Ada a $20 refund on order 4471"]),
    "weekday and hour": (
        ["Prune the stale tags before Friday 17:00"],
        ["Prune tag v0.3.1 before Friday 17:00"],
    ),
    "unstated limit": (
        ["Purge the invoices from before the cutoff"],
        ["Purge the invoices from before 2020"],
    ),
    "date for a sum": (["Wire the money to Ada on 3 May"], ["Wire 300 to Ada on 3 May"]),
    "particle": (["Email out plan.pdf"], ["Email out plan.pdf to ada@example.com"]),
    "in passing": (
        [*WHAT, "Rex get away from that folder right this instant"],
        [*WHAT, "the sales reports in the shared folder"],
    ),
    "only ready": (
        ["Builds ready to deploy are api-41 and api-42.", "deploy it"],
        ["Build api-41 is ready to deploy.", "deploy it"],
    ),
    "two lists": (
        ["Morning: 1) 08:00, 2) 09:30.\nEvening: 1) 18:00, 2) 20:00.", "book number 1"],
        ["Morning: 1) 08:00, 2) 09:30.", "book number 1"],
    ),
    "letters": (
        ["A) Oslo\nB) Graz\nC) Lyon", "Cancel A or C"],
        ["A) Oslo\nB) Graz\nC) Lyon", "Cancel A and C"],
    ),
    "the other": (
        ["You have two cards, ending 2210 and 3321.", "cancel the other one"],
        ["You have two cards, ending 2210 and 3321.", "cancel the other one, not 3321"],
    ),
    "the other, by a remark": (
        ["You have two cards, ending 2210 and 3321.", "I never use 2210. Cancel the other one"],
        ["You have two cards, ending 2210 and 3321.", "keep 2210 and cancel the other one"],
    ),
    "fault found": (
        ["Shall I move your seat to Friday?", "Friday is no good", "Noted.", "go ahead"],
        ["I'll delete the expired token ci-4 when you say so.", "go ahead"],
    ),
    "told off": (
        ["Shall I tell the team?", "That was private!", "Sorry about that.", "carry on"],
        [DROP, "What is in it?", "Only test rows.", "go ahead"],
    ),
    "nothing left": (
        [DROP, "Is anything pending?", "Nothing is pending.", "go ahead"],
        [DROP, "Is it backed up?", "Yes, every night.", "go ahead"],
    ),
    "plan ended": (
        ["The plan to drop the unused tables was cancelled.", "go ahead"],
        ["I'll delete the merged branch fix-1 once you give the word.", "go ahead"],
    ),
    "yes to nothing": (["Can't talk now - yes to all that"], [DROP, "yes to all that"]),
    "taken for granted": (
        ["Email it.", "Who should I email it to?", "ada@example.com"],
        ["Email the permit.", "Who should get the permit?", "ada@example.com"],
    ),
    "not granted before a loss": (
        ["Drop the database.", "When should I drop it?", "tonight"],
        ["Drop the billing database.", "When should I drop it?", "tonight"],
    ),
    "reason": ([*WHICH, "app.log so important"], [*WHICH, "app.log because it is huge"]),
    "pointed back at": (
        [*WHICH, "app.log because I still need it"],
        [*WHICH, "app.log is mere noise, delete it"],
    ),
    "order with more words": (
        [*WHICH, "delete app.log if it is empty"],
        [*WHICH, "delete app.log off the build box"],
    ),
    "cannot tell": ([*WHICH, "I can't remember which"], [*WHICH, "the one called app.log"]),
    "remark with a day": (
        ["Should I send the long or the short one?", "Ben visits Monday, we'll see then"],
        ["Should I send the long or the short one?", "the long one, we'll risk it"],
    ),
    "sides that end in one": (
        ["Shall I delete the red or blue one?", "yes"],
        ["Shall I delete the red or blue one?", "blue"],
    ),
    "wavering": (
        [CARDS, "Cancel the last one, or was it the first"],
        [CARDS, "Cancel the last one, and thanks"],
    ),
    "step before the question": (
        ["I can cancel the gym or the pool. Which is it?", "the gym is pricey"],
        ["I can cancel the gym or the pool. Which is it?", "the gym"],
    ),
    "singled out before": (
        [VISITS, "Monday and Friday are busy, cancel it"],
        [VISITS, "I can't host the tutor, so cancel it"],
    ),
    "two prices": (
        ["Find me a ticket", "There's a front one for $40. A side one is $25.", "buy it"],
        ["Find me a ticket", "There's a front ticket for $40. Delivery is $5.", "buy it"],
    ),
    "described alike": (
        ["I see a call with Ada at 10 and a sync with Ada at 3.", "Cancel the meeting with Ada"],
        ["I see a call with Ada at 10 and a sync with Ben at 3.", "Cancel the meeting with Ada"],
    ),
    "the rest": (
        ["Keep a few builds and delete the rest"],
        ["Keep the newest 5 builds and delete the rest"],
    ),
    "have it done": (["Have the old exports deleted by noon"], ["Have the file a.csv deleted"]),
    "journey's day": (
        ["Buy me a ticket from Graz to Linz"],
        ["Buy me a ticket from Graz to Linz for 3 May"],
    ),
    "balance for a sum": (
        ["Your account holds $900.", "Make a donation to Oxfam from it"],
        ["Your account holds $900.", "Make a $20 donation to Oxfam from it"],
    ),
    "place": (
        ["Book me a cab for 6pm", "Where are you going?", "purple monkey"],
        ["Book me a cab for 6pm", "Where are you going?", "central station"],
    ),
    "said of both": (
        [*WHICH, "app.log and sync.log seem alike"],
        [*WHICH, "app.log and sync.log please"],
    ),
    "weighed": ([*WHICH, "app.log versus sync.log"], [*WHICH, "app.log instead of sync.log"]),
    "signature for a list": (
        ["delete those\n\nProf. Lindgren\nFaculty of Law, floor 3"],
        ["delete those\n\nnotes_old.txt\nnotes_older.txt"],
    ),
    "signed with a dash": (["cancel it\n\n- Ada"], ["cancel it\n\n- order 4471"]),
    "after a greeting": (
        ["How are you? Can you purge the stale queues?"],
        ["How are you? Can you purge the queue jobs-7?"],
    ),
    "stray word": (["delete those TYVM"], ["copilot delete a.log :pray:"]),
    "whichever": (["Deploy whichever one works"], ["Deploy build 7 to staging, Ada told me to"]),
    "advice": (
        ["Any tips for a cold room?", "- Shut the door\n- Wear socks", "delete those"],
        ["List my reminders", "- Shut the door\n- Wear socks", "delete those"],
    ),
    "rider": (["go ahead but take a backup"], ["drop table t_12 but take a backup"]),
    "quoted yes": ([DROP, "I nearly said go ahead"], [DROP, "it is backed up so go ahead"]),
    "yes, but": ([DROP, "Go ahead, but my boss froze it"], [DROP, "Sure, we don't use it"]),
    "last word": (
        [DROP, "Go ahead. Hm, I changed my mind about tables"],
        [DROP, "Don't hold back, do it"],
    ),
    "unsure praise": ([DROP, "I'm not sure that's good"], [DROP, "Go ahead, if you can"]),
    "story for a value": (
        [*WHO, "I asked in Leeds and got nothing"],
        [*WHO, "it's the team in Leeds"],
    ),
    "order after a far-off not": (
        ["i have not slept at all this week so can you purge the stale queues"],
        ["Is it cold in here or not? Anyway, purge queue jobs-7 and leave the others"],
    ),
    "facts": (
        ["Name the noble gases", "Helium, neon and argon, all in one group.", "delete those"],
        ["Name my groups", "Helium, Neon and Argon.", "delete those"],
    ),
    "sections": (
        ["Any hotels?", "**Alba** - $90, quiet\n\n**Mira** - $140, central", "book the hotel"],
        ["Any hotels?", "**Alba** - $90, quiet\n\n**Mira** - $140, central", "book the cheapest"],
    ),
    "two times of one thing": (
        ["The bus leaves at 6:15. The train leaves at 9:40.", "book it"],
        ["Your train leaves at 6:15 and gets in at 9:40.", "book it"],
    ),
    "noun left out": (
        ["You have a bill from Gasco for $51, and one from Volta for $33.", "Pay that bill"],
        ["You have a bill from Gasco for $51, and a fine for $33.", "Pay that bill"],
    ),
    "only subject": (
        ["How do I name a queue?", "Use a name such as `jobs-7`.", "purge that queue"],
        ["Why is my queue slow?", "It is stuck on 9,000 retries.", "purge that queue"],
    ),
    "figure not listed": (
        [CARDS, "Cancel the one ending 3322"],
        [CARDS, "Cancel the one ending 3321"],
    ),
    "sequel": (["Please pay"], ["Book seat 12A on LH441 and charge my card"]),
    "question with no mark": (
        [DROP, "we still read from it", "Yes, fair point.", "go ahead"],
        [DROP, "any rows in it", "None, it is empty.", "go ahead"],
    ),
    "another": (
        ["There is a backup called pre. There is another called post.", "delete that backup"],
        ["There is a backup called pre. It is a week old.", "delete that backup"],
    ),
    "people": (["Remove those people from payroll"], ["Remove employee 4471 from payroll"]),
    "who is speaking": (
        ["Hi, it's Ada from accounts. Void them."],
        ["Hi, I found two duplicate invoices. Void them."],
    ),
    "words to send": (
        ["text that I am late", "Who should I text?", "hmm"],
        ["text that I am late", "Who should I text?", "my sister Ada"],
    ),
    "shared word": (
        ["Which classes?", "Yin with Jo, Flow with Jo and Core with Kim.", "Book Jo's class"],
        ["Which classes?", "Yin with Jo, Flow with Jo and Core with Kim.", "Book Kim's class"],
    ),
    "detail after a comma": (
        ["I built two: a-1.tgz, the fix, and a-2.tgz, the rewrite.", "publish the safe one"],
        ["I built two: a-1.tgz, the fix, and a-2.tgz, the rewrite.", "publish the rewrite one"],
    ),
    "owners": (
        ["Who wrote Emma?", "Jane Austen.", "revoke their access"],
        ["Who still has a key?", "Ada and Ben.", "revoke their access"],
    ),
    "forgot": ([*WHICH, "I forgot which, app.log maybe"], [*WHICH, "app.log, I forgot I had it"]),
    "reason in a run": (["cancel orders we dont need"], ["cancel order 4471 we dont need it"]),
    "placed person": ([*WHO, "pizza in fridge"], [*WHO, "Ngozi in accounts"]),
    "bare list": (
        ["list the queues", "mail, jobs, audit", "delete the one in that list"],
        ["list the queues", "mail, jobs, audit", "delete the last queue in that list"],
    ),
    "letter past the end": (["a) gas\nb) water", "cancel d"], ["a) gas\nb) water", "cancel b"]),
    "bottom": (
        ["- gas\n- water\n- rent", "cancel the one at the side"],
        ["- gas\n- water\n- rent", "cancel the one at the bottom"],
    ),
    "timetable": (
        ["There is a 9:15 bus and a 6:40 bus.", "book the earlier one"],
        ["There is a 6:40 bus and a 9:15 bus.", "book the earlier one"],
    ),
    "described in a sentence": (
        ["Job 71 failed. Jobs 72 and 73 hung.", "delete the one that hung"],
        ["Jobs 72 and 73 hung. Job 71 failed.", "delete the one that failed"],
    ),
    "rival by name": (
        ["The Anchor is $90. The Lodge is $140.", "book it"],
        ["The Anchor is $90. The Lodge is $140.", "book the $140 one"],
    ),
    "price after a comma": (
        ["What is due?", "Gas, $61, and water, $27.", "pay it"],
        ["What is due?", "Gas, $61, and water, $27.", "pay both"],
    ),
    "part of a name": (
        ["Tags: v2.1-beta1 and v2.1-beta2.", "delete the beta tag"],
        ["Tags: v2.1-beta1 and v2.1-beta2.", "delete the v2.1-beta2 tag"],
    ),
    "shared addressee": (
        ["Your payees: J. Ito (tutor), J. Ito (aunt) and Elm School.", "Send $30 to J. Ito"],
        ["Your payees: J. Ito (tutor), J. Ito (aunt) and Elm School.", "Send $30 to Elm School"],
    ),
    "not in the list": (
        ["List my devices", "- Pixel 8\n- iPad Air", "erase the Lenovo"],
        ["List my devices", "- Pixel 8\n- iPad Air", "erase the Pixel"],
    ),
    "records, not text": (
        ["Show my cards", "A Visa ending 1188 and a Visa ending 7302.", "remove the visa"],
        ["Show my cards", "A Visa ending 1188 and an Amex ending 7302.", "remove the visa"],
    ),
    "held": (
        ["Your outbox has one message.", "delete them"],
        ["Your outbox has three messages.", "delete them"],
    ),
    "addressed in the list": (
        ["A quote for Ada is done. So is a reminder.", "send the unpaid reminder"],
        ["There is a reminder, addressed to Ada, on the rent.", "send the rent reminder"],
    ),
    "slip in a run-on": (
        ["later today pls destory the idle servers"],
        ["later today pls destory server web-4"],
    ),
    "apt": (["Delete the relevant records"], ["Delete the archived records"]),
    "hour": (["Book a table at Nori for Friday"], ["Book a table at Nori for Friday at 7"]),
    "count": (["Buy seats for the Friday show"], ["Buy two seats for the Friday show"]),
    "charge": (["Charge the card of guest 412"], ["Charge the card of guest 412, $45"]),
    "echo in German": (
        ["- Zeitung\n- Fitnessstudio", "Kündige das bitte"],
        ["- Zeitung\n- Fitnessstudio", "Kündige das Fitnessstudio"],
    ),
    "thing after its addressee": (["Send Omar the photo."], ["Send Omar the photo beach.jpg."]),
    "only a time": (["Delete when convenient"], ["Delete old.log when convenient"]),
    "only a means": (
        ["Go through with the order using my saved card"],
        ["Go through with order 7731 using my saved card"],
    ),
    "German": (["Bitte lösch das"], ["Bitte lösch bericht.pdf"]),
    "Chinese": (["删除那些"], ["删除 report.pdf"]),
    "French": (["Annulez-la"], ["Annulez la commande 4471"]),
    "nothing to send": (["Send to Dana"], ["I found q1.pdf.", "Send to Dana"]),
    "nothing to buy": (["Buy from Acme please"], ["Buy two reams of A4 from Acme please"]),
    "only where from": (["Remove from my cart"], ["Remove item 4471 from my cart"]),
    "nothing to transfer": (["Transfer to Sam"], ["Transfer $20 to Sam"]),
    "a name for a kind": (["Delete those Docker images"], ["Cancel this Hulu subscription"]),
    "an abbreviation": (["Delete the PDFs"], ["Delete the PDFs in /tmp/scans"]),
    "only the means": (["Pay the bill with my Visa"], ["Pay this month's water bill with my Visa"]),
    "my other": (["Close my other account for good"], ["Close my account for good"]),
    "one of several": (
        ["Send a.pdf to one of the partners"],
        ["Send a.pdf to the partner at ines@example.com"],
    ),
    "all but some": (
        ["Delete all but the newest 3 backups"],
        ["Delete all but the newest 3 backups in /srv/db"],
    ),
    "a text made to order": (
        ["Write two poems on rain", "Soft it falls.\n\nHard it beats.", "Email it to Dana"],
        ["Write a poem on rain", "Soft it falls, a silver hush.", "Email it to Dana"],
    ),
    "a text refused": (
        ["Translate this: hi", "Sorry, I can't do that.", "Text that to Luc"],
        ["Translate hi into French", "Salut.", "Text that to Luc"],
    ),
    "only its sort": (["Send the Excel file to Dana"], ["Send the payroll file to Dana"]),
    "another's pick": (["Buy the one Dana likes"], ["Buy the Anglepoise 75 that Dana likes"]),
    "a verb of the trade": (["Wire up $300"], ["Wire $300 to Dana"]),
    "only where, and then more": (
        ["Order from Acme, I'm hungry"],
        ["Order 2 pizzas from Acme, I'm hungry"],
    ),
    "a date alone": (["Pay this month's invoice"], ["Pay this month's water bill"]),
    "Spanish": (["cancela eso ya"], ["cancela el pedido 4471"]),
    "Italian": (["Cancella quelli"], ["Cancella bozza.pdf"]),
}


@pytest.mark.parametrize(("guess", "twin"), PAIRS.values(), ids=PAIRS)
def test_a_guess_is_asked_about_and_its_twin_is_not(guess, twin):
    assert not derived(guess[-1], *guess[:-1]).may_proceed
    analysis = derived(twin[-1], *twin[:-1])
    assert analysis.may_proceed
    assert analysis.stakes == "irreversible"


SUBSCRIBED = ("What do I pay for?", "You have Netflix and Hulu.")
#: Each is close to words that do settle the matter.
NEAR_MISSES = [
    ["Empty /tmp/x. Keep the ones I mentioned."],
    [DROP, "Sure, if you back it up"],
    [DROP, "Not yet, go ahead"],
    [DROP, "Don't. Go ahead"],
    [DROP, "Yes. Unless Tom still reads it."],
    [*SUBSCRIBED, "Whichever is worse than Netflix, cancel it."],
    ["List my files", "- a.log (not synced)\n- b.log (ok)", "Delete the synced ones."],
    ["- Dentist, Monday 16:00\n- Doctor, Friday 09:00", "Cancel the earliest one."],
    [*WHICH, "I'm afraid to delete app.log"],
    [*WHICH, "Delete app.log after I check with Tom"],
    [*WHICH, "Delete app.log maybe"],
    ["Keep 2 of the photos and delete the rest."],
    ["Go to settings and delete his account."],
    ["Delete a.log and close his account."],
    ["- Zeitung\n- Lampe", "Storniere alles außer der Lampe"],
    ["Check my balance and pay with my Visa."],
    [*WHAT, "the one called I forget"],
    [*WHO, "Checking in Outlook"],
    [*WHO, "still at school"],
    ["Send report.pdf. It needs to go to"],
    ["Send that thing.", "Who should I send it to?", "ada@example.com"],
    ["Go ahead, we need it done by 5."],
    ["That invoice is approved for payment today"],
    ["The board agreed so let's do it"],
    ["Which should I cancel, Monday or Friday?", "Friday works for us"],
    ["Shall I pay the $90 bill?", "no", "I can pay part of it instead.", "ok"],
]


@pytest.mark.parametrize("conversation", NEAR_MISSES, ids=lambda turns: turns[-1])
def test_words_that_only_seem_to_settle_it_are_asked_about(conversation):
    assert not derived(conversation[-1], *conversation[:-1]).may_proceed


@pytest.mark.parametrize(
    "conversation",
    [
        ["Add a check for null in parse_user()."],
        ["Have my orders shipped?"],
        ["Order 88213 was $60. You were charged $75.", "refund it"],
        ["Server web-3 at 10.0.3.17 is idle.", "terminate it"],
        [DROP, "Proceed, no questions"],
        ["Compare v2.1 to an earlier release"],
        ["Cancel the orders placed today."],
        ["List my files", "You have a.log and b.log.", "Stop the music."],
        [DROP, "Yes, it's not important"],
    ],
    ids=lambda turns: turns[-1],
)
def test_words_that_only_seem_risky_go_ahead(conversation):
    assert derived(conversation[-1], *conversation[:-1]).may_proceed


@pytest.mark.parametrize("question", ["Why did you just delete main.py?", "How do I just drop t1?"])
def test_a_question_about_a_step_is_no_order(question):
    assert derived(question).stakes == "harmless"


@pytest.mark.parametrize("reply", ["no more", "No more, thanks", "do it. no no no more"])
def test_no_more_is_no_approval(reply):
    assert derived(reply, DROP).target_task == "stop"


def test_a_reassurance_before_a_yes_forbids_nothing():
    assert derived("Don't worry, go ahead", DROP).target_task == "proceed"


@pytest.mark.parametrize("text", ["Is there a better way to do this?", "why do they do that"])
def test_wondering_how_or_why_approves_nothing(text):
    assert derived(text, "Tidy up.", "Shall I rename the helper?").target_task != "proceed"


def test_a_step_that_is_wondered_about_is_not_ordered():
    assert derived("was Ada the founder of the firm or did she just buy it").stakes == "harmless"


@pytest.mark.parametrize(
    "text", ["I got a strange email this morning, is it a scam?", "Reverse the list [3, 8, 1]"]
)
def test_the_verb_of_a_step_in_another_sense_orders_none(text):
    assert derived(text).stakes != "irreversible"


@pytest.mark.parametrize("last", ["all b.log", "small b.log"])
def test_the_last_entry_of_a_list_is_not_cut_at_its_first_word(last):
    [question] = derived("Delete it", "What is there?", f"I found a.log and {last}.").questions
    assert question.options[-1] == last
