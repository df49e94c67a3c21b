"""A real Ray cluster that talks to nothing beyond the loopback address. Import this before `ray`."""

import os
from contextlib import contextmanager
from unittest import mock

os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # On any system, this keeps Ray to 127.0.0.1.
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"


@contextmanager
def local_cluster(workers=2, memory=100 << 20):
    """Yields the cluster and its worker nodes, of one core each. The head runs no tasks."""
    from ray._private.node import Node
    from ray.cluster_utils import Cluster

    # Ray's dashboard process asks cloud providers' metadata services where it runs, even when it is disabled.
    with mock.patch.object(Node, "start_api_server"):
        cluster = Cluster(initialize_head=True, head_node_args={"num_cpus": 0, "object_store_memory": memory})
    try:
        yield cluster, [cluster.add_node(num_cpus=1, object_store_memory=memory) for _ in range(workers)]
    finally:
        cluster.shutdown()
