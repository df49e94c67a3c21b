"""Merge topics of one kind. The model stays as it is; only what its topics are called changes."""

from collections import Counter
from collections.abc import Sequence

from jiedu.errors import OptionError
from jiedu.topics.nodes import OTHER, Domain, Subtopic, Topic
from jiedu.topics.tree import Tree


def merge(tree: Tree, target: Topic, others: Sequence[Topic]) -> None:
    others = list({other.id: other for other in others if other is not target}.values())
    if not others or any(type(other) is not type(target) for other in others):
        raise OptionError(
            f"{target.id} can only be merged with other topics of its own kind.",
            "Name two or more subtopics, domains or aspects.",
        )
    if any(other.id == OTHER for other in others):
        raise OptionError(f'"{OTHER}" must stay for what fits no domain.', "Merge its subtopics instead.")
    tree.model  # noqa: B018 - fail before anything changes, if the topics extra is missing
    from jiedu.topics.describe import set_words

    gone = {other.id for other in others}
    for other in others:
        if isinstance(target, Subtopic) and isinstance(other, Subtopic):
            months = Counter(tree.calendar.get(target.id)) + Counter(tree.calendar.pop(other.id, {}))
            tree.calendar[target.id], target.aspect = dict(months), target.aspect or other.aspect
        elif isinstance(target, Domain) and isinstance(other, Domain):
            target.seeds = list(dict.fromkeys(target.seeds + other.seeds))
            target.subtopics += other.subtopics
    tree.leaves = [target.id if leaf in gone else leaf for leaf in tree.leaves]
    tree.columns = [target.id if column in gone else column for column in tree.columns]
    tree.domains = [domain for domain in tree.domains if domain.id not in gone]
    for domain in tree.domains:
        domain.subtopics = [subtopic for subtopic in domain.subtopics if subtopic.id not in gone]
        for subtopic in domain.subtopics:
            subtopic.domain = domain.id
            subtopic.aspect = target.id if subtopic.aspect in gone else subtopic.aspect
    _drop_unshared(tree)
    tree.recount()
    set_words(tree)


def _drop_unshared(tree: Tree) -> None:
    spread = Counter(aspect for aspect, _ in {(topic.aspect, topic.domain) for topic in tree.subtopics})
    tree.aspects = [aspect for aspect in tree.aspects if spread[aspect.id] > 1]
    for subtopic in tree.subtopics:
        subtopic.aspect = subtopic.aspect if spread[subtopic.aspect] > 1 else None
