"""The one place where a word in a column's name gets its meaning.

Everything else speaks of concepts. A concept is named by one of its words, and `_` joins a phrase.
"""


def _entries(text: str) -> dict[str, tuple[str, ...]]:
    groups = (tuple(word.replace("_", " ") for word in group.split()) for group in text.split(";"))
    return {group[0]: group for group in groups}


#: Words that mean the same, so that putting one for another never changes a result.
SYNONYMS = _entries(
    # Who rated.
    """human humans manual manually hand expert experts sme physician physicians doctor clinician lawyer
    teacher crowd; gold golden truth groundtruth gt ground_truth y_true; true; my your;
    user; author; who; customer client patient student employee username;
    annotator annotators rater raters labeler labelers labeller labellers reviewer reviewers coder worker
    assessor ann annot person participant respondent; annotation annotations;
    labelled labeled annotated rated;
    final resolved aggregate aggregated; majority consensus adjudicated;
    judge judges llmjudge grader autograder autorater evaluator geval prometheus;
    llm llms ai machine auto automated automatic; predicted prediction predictions pred preds y_pred;
    model; system generator provider vendor; family; app; api sdk heuristic;"""
    # What they said.
    """label labels; expected reference target ideal; actual; preference preferred; winner better pairwise;
    verdict verdicts judgment judgments judgement judgements decision vote votes choice opinion grade grades
    rating ratings stars mark pick pass_fail;
    assessment assessments; score scores; result results outcome; value;
    pass passed accept acceptable ok; fail; correct; success;
    eval evals evaluation evaluations grading judging judged;
    accepted approved; overall; total; mean avg average; median;"""
    # What is said about a verdict.
    """rationale reason reasons reasoning explanation critique justification; feedback feedbacks;
    note notes comment comments remark remarks; confidence conf certainty; probability prob proba; p; log;
    logprob logprobs; agreement agree agrees agreed disagree disagrees disagreed disagreement match matches
    matched mismatch mismatches mismatched aligned alignment false_alarm false_positive false_negative;
    versus vs diff delta gap override overridden; same own; self; status state; valid; error;
    reviewed; needs requires escalate escalated handoff loop used parse enabled written generated cancelled;
    criterion criteria metric metrics dimension aspect checks rule rules rubric rubrics;
    check review; cleared considered checked; cited; met;
    temperature threshold weight std var variance; max;"""
    # What was rated.
    """prompt prompts question input query instruction; text; source sources; metadata expectation;
    response answer reply candidate summary translation; output completion generation; assistant;
    context contexts ctxs passage passages document documents docs article conversation messages chunks
    retrieved hits choices steps; finish stop effort;"""
    # Which row it is.
    """id ids uid uuid guid hash; qid; key; index idx; row; unnamed; number nr; no; name; email;
    item example sample case doc; trace; span observation; session; subject info; string; data;
    config project queue; run trial repeat repetition seed; batch; variant strategy; version; v; tag; epoch;
    turn; task; split dataset partition subset; file; type types kind category class topic theme;
    code mode cluster; language lang; assignment;"""
    # Amounts and times.
    """count n num; length len verbosity longer; characters chars char character words word; tokens token;
    latency ms seconds duration elapsed; time; cost price usd; date day week month; timestamp;
    created create; updated modified update; at; by;"""
    # What a bias may go with.
    """position slot pos; order; shown presented displayed; job; first left; second; right;
    swapped swap reverse reversed flipped ba; original orig normal forward ab;
    old before baseline previous prev prior base; new after next revised; other alt;
    citation citations cites authority; url urls link links; difficulty hardness complexity;"""
    # Words that add nothing, and words that turn a name round.
    "is was has contains; of the as raw binary bool y_n yes_no true_false; not non free without"
)

#: The words by which a model's name gives away its family.
MODEL_FAMILIES = {
    "OpenAI": ("openai", "gpt", "chatgpt", "davinci"),
    "Anthropic": ("anthropic", "claude", "sonnet", "opus", "haiku"),
    "Google": ("google", "gemini", "gemma", "palm", "bard"),
    "Meta": ("llama", "codellama"),
    "Mistral": ("mistral", "mistralai", "mixtral", "ministral", "codestral"),
    "Alibaba": ("qwen", "qwq"),
    "DeepSeek": ("deepseek",),
    "xAI": ("grok",),
    "Cohere": ("cohere",),
    "Microsoft": ("phi",),
    "Moonshot": ("kimi",),
    "Zhipu": ("glm", "chatglm"),
}
FAMILY_OF = {word: family for family, known in MODEL_FAMILIES.items() for word in known}

#: Words of one kind that do not mean the same: `llm_safety` and `llm_fluency` are two criteria.
KINDS = _entries(
    """quality accuracy accurate correctness relevance relevancy relevant coherence coherent consistency
    consistent fluency fluent faithfulness faithful groundedness grounded helpfulness helpful harmlessness
    harmless safety safe completeness complete conciseness concise clarity clear style factuality factual
    polite honesty grammar readability coverage instruction_following supported compliant;
    owner owners assignee assignees agent agents manager supervisor operator rep staff member lead analyst
    engineer developer tester moderator auditor approver editor writer creator contributor submitter requester
    reporter sender recipient caller contact speaker nurse tutor applicant buyer seller driver guest surname
    firstname lastname fullname nickname login;
    tone sentiment politeness; format formatting formatted markdown bullets bulleted;
    harm harmful harmfulness hallucination hallucinations hallucinated hallucinate toxic toxicity unsafe;
    fault faults fails failed failure failures flag flagged biased bias offensive violation violations
    violates violated incorrect wrong bad reject rejected jailbreak jailbroken spam refusal refused
    refuse errors issue issues pii leak leaked leakage missed missing miss rude gaps omission omitted
    unsupported unfaithful inconsistent irrelevant inaccurate contradiction defect defects bug bugs problem
    mistake hate abuse abusive attack misleading fabricated fabrication deceptive deception sycophancy
    sycophantic poor incomplete risk risky fraud malicious misaligned"""
) | {"gpt": tuple(FAMILY_OF)}

CONCEPT_OF = {word: concept for concept, words in (SYNONYMS | KINDS).items() for word in words}
