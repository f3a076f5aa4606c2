"""What the reference pages print, read from the code that runs. Only the build imports this."""

import re

from calc import agreement, constants, phrases, scores, systems, tracker
from calc.agreement import baseline, coefficients, scales
from calc.calibration import curve, sweep
from calc.columns import candidates, lexicon, roles
from calc.data import held_out, plan_columns, schema, table, vocabulary
from calc.gap import overlap as gap_overlap
from calc.gap import ranking
from calc.grouping import amounts, citations, judges_words, leaks, modes, restating, signals, slices
from calc.grouping import phrases as cell_words
from calc.lint import ENGLISH_ONE_IN, decision, lists, rubric, sentences, wording
from calc.lint import overlap as lint_overlap
from calc.lint.rubric import asides, cleaning, company, prompts, titles
from calc.position import orders
from calc.read import limits
from calc.read.rating import fault_flags, humans, meanings, scaled
from calc.read.rating import scales as rating_scales
from calc.read.reshape import items
from calc.sampling import draw, sizing, unanswered
from calc.scores import figures
from calc.stats import bands, means, sign_test
from calc.stats.counts import Counts
from calc.systems import entries
from calc.taxonomy import advice, criteria, pairs


def context() -> dict[str, object]:
    """The variables of the templates in `pages/` and `spec/`."""
    return {
        "SPEC": _spec(),
        "MODES": modes.MODES,
        "SCALES": scales.SCALES,
        "small_sample": agreement.of_counts(Counts(22, 3, 3, 12)).lead,
        "judges_alike": [
            (name, counts, agreement.of_counts(counts).measures)
            for name, counts in (
                ("On even labels", Counts(45, 5, 5, 45)),
                ("On lopsided labels", Counts(85, 5, 5, 5)),
                ("One that passes everything", Counts(90, 10, 0, 0)),
            )
        ],
        "headings": _headings,
    }


def _headings(html: str) -> list[tuple[str, str]]:
    """The id and the title of each section."""
    return re.findall(r'<h2 id="([\w-]+)"[^>]*>(.*?)</h2>', html)


def _spec() -> dict[str, dict[str, object]]:
    """The constants and lists of each section of the spec, by its template."""
    return {
        "agreement": {
            "MAX_IMAGINED_LEVELS": coefficients.MAX_IMAGINED_LEVELS,
            "MARGIN": baseline.MARGIN,
            "STRAY_DISPUTES": baseline.STRAY_DISPUTES,
            "MIN_GROUP_N": constants.MIN_GROUP_N,
            "MAX_PAIRED_RATERS": agreement.MAX_PAIRED_RATERS,
            "LOPSIDED": agreement.LOPSIDED,
            "SCALES": scales.SCALES,
        },
        "calibration": {
            "MAX_BINS": curve.MAX_BINS,
            "MIN_BIN_ROWS": curve.MIN_BIN_ROWS,
            "MAX_THRESHOLDS": sweep.MAX_THRESHOLDS,
        },
        "compare": {"LEVEL": sign_test.LEVEL},
        "estimate": {"DEFAULT_GUESS": sizing.DEFAULT_GUESS, "STEP": sizing.STEP},
        "gap": {
            "MAX_ROWS": constants.MAX_ROWS,
            "MAX_GROUPS": constants.MAX_GROUPS,
            "MAX_VALUES": constants.MAX_VALUES,
            "STRAY_SHARE": amounts.STRAY_SHARE,
            "HEADLINE_SHARE": unanswered.HEADLINE_SHARE,
            "STATING_SHARE": judges_words.STATING_SHARE,
            "END_WORDS": judges_words.END_WORDS,
            "SAME_LENGTH": judges_words.SAME_LENGTH,
            "ROWS_READ": judges_words.ROWS_READ,
            "MIN_ROWS_FOR_QUARTILES": constants.MIN_ROWS_FOR_QUARTILES,
            "MODES": modes.MODES,
            "MIN_GROUP_N": constants.MIN_GROUP_N,
            "CODED": roles.CODED,
            "ERROR_WORDS": restating.ERROR_WORDS,
            "MARKDOWN": signals.MARKDOWN,
            "CITATION": signals.CITATION,
            "MODEL_FAMILIES": lexicon.MODEL_FAMILIES,
            "EXPECTED_RANGE": bands.EXPECTED_RANGE,
            "ONE_SIDED_RISK": bands.ONE_SIDED_RISK,
            "MEANINGS": ranking.MEANINGS,
            "MAX_BIASES_COMPARED": gap_overlap.MAX_BIASES_COMPARED,
        },
        "items": {"MIN_ITEMS": constants.MIN_ITEMS},
        "lint": {
            "MAX_RUBRIC_CHARACTERS": rubric.MAX_RUBRIC_CHARACTERS,
            "MAX_LINES": rubric.MAX_LINES,
            "MAX_CRITERIA": rubric.MAX_CRITERIA,
            "CHECKS": lists.CHECKS,
            "STOPWORDS": lists.STOPWORDS,
            "MIN_STEM": lint_overlap.MIN_STEM,
            "MAX_QUOTATION": sentences.MAX_QUOTATION,
            "DEFINED_WITHIN": wording.DEFINED_WITHIN,
            "EXCEPTIONS": lists.EXCEPTIONS,
            "MIN_LEVELS": decision.MIN_LEVELS,
            "MIN_LEVEL_WORDS": decision.MIN_LEVEL_WORDS,
            "REWARDS": lists.REWARDS,
            "HARMLESS": lists.HARMLESS,
            "DEFINES": lists.DEFINES,
            "NUMBER_WORDS": lists.NUMBER_WORDS,
            "PROMPT_SOURCES": lists.PROMPT_SOURCES,
            "SOURCES": lists.SOURCES,
            "PENALTIES": lists.PENALTIES,
            "DISCLAIMERS": lists.DISCLAIMERS,
            "DECIDES": lists.DECIDES,
            "ASKS_YES_OR_NO": lists.ASKS_YES_OR_NO,
            "TOPICS": lists.TOPICS,
            "SCALE_WORDS": lists.SCALE_WORDS,
            "SCALE": decision.SCALE,
            "INLINE_LEVEL": decision.INLINE_LEVEL,
            "SHARED_RULE": decision.SHARED_RULE,
            "CONCESSIONS": lists.CONCESSIONS,
            "DESCRIBING": lists.DESCRIBING,
            "JOINS": lists.JOINS,
            "ENGLISH_ONE_IN": ENGLISH_ONE_IN,
            "BRINGS_CRITERIA": rubric.BRINGS_CRITERIA,
            "REASONS": asides.REASONS,
            "PROMPT_KEYS": prompts.PROMPT_KEYS,
            "JUDGES": prompts.JUDGES,
            "VERDICT_FIELD": cleaning.VERDICT_FIELD,
            "ALTERNATIVES": company.ALTERNATIVES,
            "OFFERS": company.OFFERS,
            "NEGATING": company.NEGATING,
            "DEGREE": company.DEGREE,
            "SCORE": company.SCORE,
            "QUALITY_NAME": titles.QUALITY_NAME,
            "STEP": titles.STEP,
            "ADVICE": titles.ADVICE,
            "DEMANDS": titles.DEMANDS,
            "CONDITION": titles.CONDITION,
            "SENTENCES": titles.SENTENCES,
            "FRAMING": titles.FRAMING,
            "TITLES": titles.TITLES,
            "LEAD_INS": titles.LEAD_INS,
        },
        "plan": {
            "DEFAULT_BUDGET": draw.DEFAULT_BUDGET,
            "UNSURE": plan_columns.UNSURE,
            "COVERAGE": plan_columns.COVERAGE,
            "UNSURE_BELOW": draw.UNSURE_BELOW,
            "UNSURE_ONE_IN": draw.UNSURE_ONE_IN,
        },
        "position": {"LEVEL": sign_test.LEVEL, "SLOT_WORDS": orders.SLOT_WORDS},
        "reading": {
            "SYNONYMS": lexicon.SYNONYMS,
            "KINDS": lexicon.KINDS,
            "CLAIMS": roles.CLAIMS,
            "ROLES": roles.ROLES,
            "NO_VERDICTS": {"about a verdict": roles.ABOUT, "flag": roles.FLAG, "compares": roles.COMPARES},
            "MEANINGS": schema.MEANINGS,
            "MIN_CORRELATION": fault_flags.MIN_CORRELATION,
            "MIN_ROWS_TO_TELL": candidates.MIN_ROWS_TO_TELL,
            "MIN_ITEMS": constants.MIN_ITEMS,
            "MAX_ROWS": constants.MAX_ROWS,
            "PAIRS": vocabulary.PAIRS,
            "FIRST": vocabulary.FIRST,
            "SECOND": vocabulary.SECOND,
            "SLOT_NOUNS": vocabulary.SLOT_NOUNS,
            "TIES": vocabulary.TIES,
            "BLANKS": vocabulary.BLANKS,
            "NO_VERDICT": vocabulary.NO_VERDICT,
            "BROKEN_WORDS": vocabulary.BROKEN_WORDS,
            "MAX_VERDICT_WORDS": vocabulary.MAX_VERDICT_WORDS,
            "SCALE_TOPS": rating_scales.SCALE_TOPS,
            "EVEN_PREFERENCE": meanings.EVEN_PREFERENCE,
            "MIN_TO_TELL": items.MIN_TO_TELL,
            "MIN_CORRECTIONS": humans.MIN_CORRECTIONS,
            "MAX_BYTES": limits.MAX_BYTES,
            "MAX_RECORDS": limits.MAX_RECORDS,
            "MAX_COLUMNS": limits.MAX_COLUMNS,
            "MAX_CELLS": limits.MAX_CELLS,
            "MAX_DEPTH": limits.MAX_DEPTH,
        },
        "phrases": {
            "SEARCHED_CHARACTERS": cell_words.SEARCHED_CHARACTERS,
            "MOST_WORDS": cell_words.MOST_WORDS,
            "MIN_BUCKET": slices.MIN_BUCKET,
            "PHRASE_ALPHA": phrases.PHRASE_ALPHA,
            "HELD_OUT_VALUES": held_out.HELD_OUT_VALUES,
            "WORKING_VALUES": held_out.WORKING_VALUES,
            "MIN_ITEMS": constants.MIN_ITEMS,
            "QUOTED_WORDS": leaks.QUOTED_WORDS,
            "FEWEST_QUOTED_WORDS": leaks.FEWEST_QUOTED_WORDS,
        },
        "scores": {
            "MAX_LABELS": scaled.MAX_LABELS,
            "SCALE_TOPS": rating_scales.SCALE_TOPS,
            "PADDING": means.PADDING,
            "FULL_SPAN": means.FULL_SPAN,
            "MODERATE": figures.MODERATE,
            "STRONG": figures.STRONG,
            "MAX_LEVELS": scores.MAX_LEVELS,
            "BINS": scores.BINS,
        },
        "systems": {
            "SPAN_OF_RATES": systems.SPAN_OF_RATES,
            "MAX_SYSTEMS": entries.MAX_SYSTEMS,
            "MIN_ITEMS": constants.MIN_ITEMS,
            "MIN_LABELS_FOR_SLOPE": means.MIN_LABELS_FOR_SLOPE,
            "PADDING": means.PADDING,
        },
        "taxonomy": {
            "MAX_NAME_WORDS": citations.MAX_NAME_WORDS,
            "NOTHING": table.NOTHING,
            "MAX_LISTED": criteria.MAX_LISTED,
            "MIN_BUCKET": slices.MIN_BUCKET,
            "SLICE_ALPHA": slices.SLICE_ALPHA,
            "MAX_PAIR_COLUMNS": pairs.MAX_PAIR_COLUMNS,
            "PAIR_ALPHA": pairs.PAIR_ALPHA,
            "YARDSTICK_SHARE": slices.YARDSTICK_SHARE,
            "FEW_ROWS": slices.FEW_ROWS,
            "ADVICE": advice.ADVICE,
            "MIN_FOR_ADVICE": advice.MIN_FOR_ADVICE,
        },
        "terms": {"CONFIDENCE_LEVEL": constants.CONFIDENCE_LEVEL, "Z": constants.Z},
        "tracker": {"TRACKED": tracker.TRACKED, "ONE_SIDED_RISK": bands.ONE_SIDED_RISK},
    }
