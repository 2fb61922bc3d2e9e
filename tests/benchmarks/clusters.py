"""How often every true cluster gets exactly one unit, in 100 seeds."""

from sklearn.cluster import KMeans

from tests.benchmarks.measure import BenchmarkRow
from tests.models import cluster_sets
from tests.models.cluster_sets import count_successful_seeds, has_one_unit_per_cluster


def run_benchmarks():
    data_sets = {
        "a set like S1": cluster_sets.generate_s1_like(1),
        "a set like Unbalance": cluster_sets.generate_unbalance_like(1),
    }
    if cluster_sets.REAL_DATA_DIRECTORY:
        data_sets = {"S1": cluster_sets.load_s1(), "Unbalance": cluster_sets.load_unbalance(), **data_sets}
    else:
        yield BenchmarkRow("S1 and Unbalance: MEXHAT_REAL_DATA is not set", "")
    for name, (patterns, centers) in data_sets.items():
        fits = (KMeans(len(centers), n_init=1, random_state=seed).fit(patterns) for seed in range(100))
        kmeans_count = sum(has_one_unit_per_cluster(fit.cluster_centers_, centers) for fit in fits)
        relocate_count, plain_count = (
            count_successful_seeds(patterns, centers, rule) for rule in ("relocate", "plain")
        )
        peers = f"k-means++ {kmeans_count}, plain {plain_count}"
        yield BenchmarkRow(
            f"relocate on {name}", f"{relocate_count} of 100", peers, goal="98", meets_goal=relocate_count >= 98
        )
