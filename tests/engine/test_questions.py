"""A question is one that a person would ask."""

import pytest

from engine_helpers import derived

WORDED = {
    "Could you let her know?": "Who do you mean by “her”?",
    "Which of these shades suits me?": "Which shades do you mean?",
    "does that include everything": "Could you tell me what you're asking about?",
    "Has it been approved yet?": "Could you tell me what you're asking about?",
    "Could you chase that up for me?": "What should I chase up?",
    "Can you spot the typo?": "Could you share what you'd like me to look at?",
    "Give it a name": "I can't see what you're referring to. Could you share or describe it?",
    "Rewrite in a warmer tone": (
        "I don't have the text to work on yet. Could you paste or attach it?"
    ),
    "which is faster": "What are you choosing between?",
    "Push the meeting back.": "Which meeting should I push back?",
    "Please let them know.": "Who do you mean by “them”?",
    "They rejected it.": "Who do you mean by “they”?",
    "It hurts.": "What hurts?",
    "Is that going to be hard?": "Could you tell me what you're asking about?",
    "can i freeze them": "What would you like to freeze?",
    "How long does it take to get there?": "Where do you mean?",
    "which one is better value": "What are you choosing between?",
    "give me an example": "What topic do you have in mind?",
    "Invite everybody.": "Who should I invite?",
    "Why am I getting this error?": "I don't see the error yet. Could you share it?",
    "can you do it for me": "Could you tell me more about what you'd like me to do?",
    "why won't it turn on": "What won't turn on?",
    "it does nothing": "What does nothing?",
    "When should I prune them?": "What would you like to prune?",
    "Can I afford it?": "Could you tell me what you're asking about?",
    "Give me feedback on my idea": "Could you tell me more about your idea?",
    "Calculate the total": "Which figures should I use?",
    "change the colour": "What should I change the colour to?",
    "Post a photo": "Which photo should I post?",
    "Delete it off my phone": "What should I delete?",
    "I'm getting errors": "Could you tell me more about what's going on?",
    "Rename the variable everywhere.": "What should I rename the variable to?",
    "how do I switch it off": "What would you like to switch off?",
    "write a cover letter": "What is the cover letter for?",
    "build a dashboard": "What should the dashboard show?",
    "make it run faster": "What needs to run faster?",
    "make this sound less rude": "What needs to sound less rude?",
    "I want to dispute it.": "What would you like to dispute?",
    "remind me later": "What should I remind you about?",
    "remind Ines to buy milk": "When should I send the reminder?",
    "share a.pdf": "Who should I share a.pdf with?",
    "they won't load": "What won't load?",
    "plan my wedding": "Could you give me some details for the wedding?",
    "Is the tone okay?": "Could you paste the text you mean?",
    "hlp me with my projct": "What would you like help with?",
    "reply to this email": "Could you paste or attach the email you'd like me to reply to?",
    "delete this email": "Which email should I delete?",
    "does this product shrink": (
        "I can't see what you're referring to. Could you share or describe it?"
    ),
    "draft a reply to that email saying no": "Which email do you mean?",
    "put these names in order for me": "Which names should I put in order?",
    "2nd option": "I don't see the 2nd option in our conversation. Could you tell me what it is?",
    "this has to go out today": "What should I send?",
    "kindly review the attached": (
        "I don't have the text to work on yet. Could you paste or attach it?"
    ),
    "check my invoice for mistakes": "I don't have your invoice yet. Could you paste or attach it?",
    "move my interview": "When would you like your interview to be?",
    "explain question 4": "I don't have question 4 yet. Could you paste it?",
    "Fill in the missing bits": "What should I fill in?",
    "send it over to her": "Who should I send it over to?",
    "sign me up for the class": "Which class should I sign you up for?",
    "give her access": "Who do you mean by “her”?",
    "its broken again": "What is broken?",
    "I need help with a form": "Could you tell me more about the form?",
    "which of the two is cheaper": "What are you choosing between?",
    "I need it in the format they asked for": "Could you tell me more about what you mean?",
    "make a payment": "How much should the payment be?",
    "tldr of this article": "Could you paste or attach the article you'd like me to summarize?",
    "Assign the task to somebody": "Who should I assign the task to?",
    "draft a report for the team": "What should the report be about?",
    "invite people": "What should I invite people to?",
    "what do you think of my resume": "I don't have your resume yet. Could you paste or attach it?",
    "check these numbers add up": "Which numbers should I check?",
    "Explain the difference": "The difference between what?",
    "work out how much I owe": "Could you tell me what this is about?",
    "or else": "Could you tell me what this is about?",
    "I am asking for the": "Your message stops at “I am asking for the”. What was the rest?",
    "it doesnt work": "What doesn't work?",
    "qwertz": "I didn't catch that. What would you like me to do?",
    "write code": "What should the code do?",
    "write a memo for me": "What should the memo be about?",
    "whip up a slide deck for work": "What should the slide deck be about?",
    "help me with my essay": "What would you like help with in your essay?",
    "quick question for you": "What would you like help with?",
    "it's not working": "What isn't working?",
    "book me a flight": "Where would you like to fly to?",
    "how do I get better": "What would you like to get better at?",
    "email john": "What should I say to john?",
    "explain my results": "I don't have your results yet. Could you paste or attach them?",
    "See screenshot, the menu is off": (
        "I don't have the screenshot yet. Could you paste or attach it?"
    ),
    "fill that in": "What should I fill in?",
    "Leave them as drafts": "Which ones should I leave as drafts?",
    "tag it as urgent": "What should I tag as urgent?",
    "Sharpen it a bit": "What should I sharpen?",
    "make it stop": "What needs to stop?",
    "Make the booking": "Which booking should I make?",
    "draft the speeches": "What are the speeches for?",
    "pay them back": "Who should I pay back?",
    "I can't install it": "What are you trying to install?",
    "explain what the teacher said": "Could you tell me what the teacher said?",
    "who is that singer": "Could you give me a few more details?",
    "show me the recipe": "Which recipe do you mean?",
    "Set a timer": "How long should the timer run?",
    "Text the volunteers": "What should I say to the volunteers?",
    "give me suggestion": "What topic do you have in mind?",
    "confirm this": "What should I confirm?",
    "Forgive them": "Who do you mean by “them”?",
    "Wipe the old junk off the laptop": "Exactly what should I wipe?",
    "make it more readable": "What needs to be more readable?",
    "Buy the red one": "Which red one should I buy?",
    "I need a slogan for my brand": "Could you tell me more about your brand?",
    "tell me more about it": "What would you like to hear more about?",
    "What's the verdict?": "The verdict for what?",
    "whats the solution": "The solution to what?",
    "Enroll us": "What should I enroll you for?",
    "copy those over there": "Which ones should I copy?",
    "Please change my reservation": "What would you like to change about your reservation?",
    "I need to change something": "What would you like to change?",
    "Highlight the main parts": "Could you share what you'd like me to look at?",
    "Write a notice for the tenants": "Could you give me a few more details?",
    "Look into the topic": "Could you tell me more about the topic?",
    "List the dates in this PDF": "I don't see the PDF yet. Could you share it?",
    "What are their prices?": "Whose prices do you mean?",
    "give me examples": "What would you like examples of?",
    "I need help with my dissertation": "What would you like help with in your dissertation?",
    "about my invoice": "What would you like me to do with your invoice?",
}


@pytest.mark.parametrize("text", WORDED)
def test_a_question_keeps_the_words_that_its_verb_and_noun_need(text):
    assert derived(text).recommended_clarification == WORDED[text]


@pytest.mark.parametrize("text", ["remind me", "Warn me about that thing", "Bring it up to date"])
def test_no_question_ends_on_a_verb_that_cannot_stand_alone(text):
    question = derived(text).questions[0].text
    assert not question.endswith(f"should I {text.split()[0].lower()}?")


@pytest.mark.parametrize(
    ("text", "garbled"),
    [
        ("The tickets clash.", "tickets clash"),
        ("Check whether I am late", "should I check?"),
        ("Underline the key bits", "Which key"),
        ("Get him something nice", "should I get?"),
        ("He says it is overdue, can you look", "Who do you mean"),
        ("Archive the tickets we asked about", "stops at"),
        ("why does it print null", "placeholder"),
        ("retell it from his point of view", "Whose point"),
        ("I just want it to work", "earlier plan"),
        ("Yes, both of those", "earlier plan"),
        ("Can you cut me in?", "should I cut?"),
        ("Adjust until it fits", "until?"),
        ("Tidy the loose ends", "Which loose"),
        ("How do I warn them?", "like to warn?"),
        ("Reword so it isn't rude", "What isn't rude"),
        ("Tack it onto the list", "track"),
        ("What are its weak spots?", "What is weak spots"),
        ("What is the right dose?", "Which dose"),
        ("Patch the hole they found", "Who do you mean"),
        ("I want to appeal, please write it", "should I write"),
        ("Cancel the apointment", "apointment"),
        ("Flatten this JSON", "json"),
        ("It worked on Friday and now it doesn't", "friday"),
        ("Explain it the way my teacher does", "stops at"),
        ("Translate the following:", "the into"),
        ("Verify the maths", "Which maths"),
    ],
)
def test_words_that_cannot_be_said_back_safely_are_left_out(text, garbled):
    assert garbled not in derived(text).questions[0].text


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("What was the name of that band?", "What do you remember about the band?"),
        ("I would like to know more about the program.", "Which program do you mean?"),
        ("how do i chnage it back", "What would you like to change back?"),
        ("Are there any alternatives?", "An alternative to what?"),
        ("What is the right way to address them?", "Who do you mean by “them”?"),
    ],
)
def test_a_question_does_not_ask_for_what_the_user_is_after(text, question):
    assert derived(text).recommended_clarification == question
