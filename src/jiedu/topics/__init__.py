"""rHDP_DK: documents to a tree of domains, subtopics and shared aspects.

Importing this package and opening a tree load neither numba nor scipy; mining and assigning do.
"""

from jiedu.topics.estimator import TopicModel
from jiedu.topics.nodes import OTHER, Aspect, Assignment, Domain, Passage, Subtopic, Topic
from jiedu.topics.tree import Tree

__all__ = ["OTHER", "Aspect", "Assignment", "Domain", "Passage", "Subtopic", "Topic", "TopicModel", "Tree"]
