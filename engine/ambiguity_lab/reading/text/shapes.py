"""The patterns of the standard rules. Their files under `data/lexicon/` say what each matches."""

from ..patterns import Pattern, Patterns


class Shapes(Patterns, file="any/shapes.txt"):
    quotation: Pattern
    labels: Pattern
    code_line: Pattern
    placeholder: Pattern
    placeholder_mark: Pattern
    wants_placeholder: Pattern
    before_variable: Pattern
    truncation_note: Pattern
    identifier: Pattern
    file_or_code: Pattern
    figure: Pattern
    laid_out: Pattern
    sentence: Pattern
    asking: Pattern
    task_heading: Pattern
    report: Pattern
    yes_or_no: Pattern
    predicated: Pattern
    article: Pattern
    correction: Pattern
    addition: Pattern
    split_choice: Pattern
    line_entry: Pattern
    inline_entry: Pattern
    between_entries: Pattern
    entry_label: Pattern
    bare_label: Pattern
    between_picks: Pattern
    signature: Pattern
    exact: Pattern
    priced: Pattern
    file_name: Pattern
    machine_name: Pattern
    year: Pattern
    placed: Pattern
    addressed: Pattern
    draft: Pattern
    judging: Pattern
    gibberish: Pattern
    lead_in: Pattern
    joint: Pattern
    entry_opening: Pattern
    sign_off: Pattern
    addressee: Pattern
    and_more: Pattern
    polite_question: Pattern
    can_do: Pattern
    file_notice: Pattern
    formal_greeting: Pattern
    sum: Pattern
    clitic: Pattern
    reassurance: Pattern
    call: Pattern
    any_entry: Pattern
    meant: Pattern
    output_block: Pattern
    table_body: Pattern
    quoted_mail: Pattern
    warning: Pattern
    holding: Pattern
    shared_predicate: Pattern
    nth: Pattern
    last_remark: Pattern
    full_name: Pattern


class Japanese(Patterns, file="ja/endings.txt"):
    command: Pattern
    question: Pattern
    prohibition: Pattern
    pointing: Pattern
    guiding: Pattern
    as_value: Pattern
    place: Pattern
    follow_up: Pattern
    presuming: Pattern
    recalling: Pattern
    dangling: Pattern
    whole_ending: Pattern
    bare_topic: Pattern
    any_other: Pattern
    flat_ban: Pattern
    bound: Pattern
    per_part: Pattern
    between_sides: Pattern
    after_sides: Pattern
    after_entries: Pattern
    counted: Pattern
    prohibiting: Pattern
