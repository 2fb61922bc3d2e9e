"""Competitive learning. Patterns are presented one at a time, and the best-matching unit wins and moves:

    W ← W + η (X − W)

`weights[i, j]` is the weight from input i to unit j. The loop works on a copy in the layout of `weight_blocks`.
"""

from typing import Any, Literal, NamedTuple

import numpy as np

from mexhat_gui.algorithms.best_match import Match
from mexhat_gui.algorithms.lateral_inhibition.net_input import compute_fixed_point_scale
from mexhat_gui.algorithms.weight_blocks import (
    allocate_search_buffers,
    compute_block_scores,
    move_weight_toward,
    pack_weights,
    select_winner,
    unpack_weights,
)
from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.core.jit import JitFunction
from mexhat_gui.core.jit_hints import borrow_array, disable_loop_transforms, prefetch_row
from mexhat_gui.core.random import sample_uniform_at
from mexhat_gui.core.simd import LANE_COUNT
from mexhat_gui.models.learning import rules
from mexhat_gui.models.learning.bubble import (
    BUBBLE_ITERATIONS,
    apply_bubble_rule,
    create_bubble_workspace,
    get_bubble_radius,
    tabulate_bubble_kernel,
    try_fast_bubble_rule,
)
from mexhat_gui.models.learning.rules import NO_UNIT, LearningConfig, Rule, RuleState, Schedule
from mexhat_gui.models.learning.som import apply_som_rule, create_displacement_table, tabulate_displacements
from mexhat_gui.models.learning.weight_updates import move_weights_toward, normalize_weight

type RuleGroup = Literal["plain", "cures", "som", "gas", "bubble"]

# Rules that are compiled together. A first run compiles only its own group.
RULE_GROUPS: dict[Rule, RuleGroup] = {
    Rule.PLAIN: "plain",
    Rule.LEAKY: "cures",
    Rule.CONSCIENCE: "cures",
    Rule.FREQUENCY: "cures",
    Rule.RELOCATE: "cures",
    Rule.SOM: "som",
    Rule.GAS: "gas",
    Rule.BUBBLE: "bubble",
}
_UNUSED_BUFFER = np.empty(0)


class TrainingBuffers(NamedTuple):
    """The intermediate values of one presentation. Those that its rule does not use are empty."""

    weights_before: FloatArray  # the weights before the update, as [input, unit]
    scores: FloatArray  # ‖W − X‖² or W·X
    costs: FloatArray  # the scores, signed so that the lowest wins, with the rule's bias
    update_factors: FloatArray  # the fraction of η by which each unit moves, or zeros if only the winner moves
    neighborhood: FloatArray  # by distance or rank: the factors (som, gas), or the hat's kernel (bubble)
    bubble_activations: FloatArray  # the bubble rule's hat, as [iteration, unit]
    bubble_net_inputs: FloatArray


def present_patterns(
    patterns: FloatArray,
    pattern_indices: IntArray,
    presentation_count: int,
    config: LearningConfig,
    max_squared_length: float,
    weights: FloatArray,
    wins: IntArray,
    rule_state: RuleState,
    operation_count: float,
) -> tuple[int, float, int, TrainingBuffers]:
    """Present `patterns[pattern_indices]` in order, after `presentation_count` earlier presentations.

    No pattern's ‖X‖² exceeds `max_squared_length`. Updates `weights`, `wins` and `rule_state` in place. Returns the
    last presentation's winner, its η, the unit that was relocated just before it or NO_UNIT, and its buffers.
    """
    group, unit_count = RULE_GROUPS[config.rule], len(wins)
    blocks, scores, costs = allocate_search_buffers(weights)
    weights_before, factors = np.empty(weights.shape), np.zeros(len(scores) + LANE_COUNT)  # see `apply_som_rule`
    neighborhood = activations = net_inputs = _UNUSED_BUFFER
    rule_arrays: tuple[Any, ...] = ()  # each array that is passed costs time in every call
    if group == "cures":
        rule_arrays = tuple(rule_state)
    elif group != "plain":
        neighborhood = np.zeros(unit_count)
        rule_arrays = (neighborhood,)
        if group == "som":
            rule_arrays += (create_displacement_table(config, unit_count),)
        elif group == "bubble":
            activations, net_inputs = np.zeros((2, BUBBLE_ITERATIONS + 1, unit_count))
            rule_arrays += (activations, net_inputs, *create_bubble_workspace(unit_count))
    winner, learning_rate, relocated_unit = _FUNCTIONS_BY_GROUP[group](operation_count)(
        patterns,
        pattern_indices,
        presentation_count,
        config,
        max_squared_length,
        weights,
        wins,
        weights_before,
        blocks,
        scores,
        costs,
        factors,
        rule_arrays,
    )
    buffers = TrainingBuffers(
        weights_before,
        scores[:unit_count],
        costs[:unit_count],
        factors[:unit_count],
        neighborhood,
        activations,
        net_inputs,
    )
    return int(winner), float(learning_rate), relocated_unit, buffers


def _create_training_function(group: RuleGroup) -> JitFunction[..., tuple[int, float, int]]:
    """Return the training loop for the rules of `group`. numba drops the other rules' branches before it compiles."""
    has_cures, has_som, has_gas, has_bubble = (group == name for name in ("cures", "som", "gas", "bubble"))
    has_radius = has_som or has_gas or has_bubble

    def train_weights(
        all_patterns: FloatArray,
        pattern_indices: IntArray,
        presentation_count: int,
        config: LearningConfig,
        max_squared_length: float,
        weights: FloatArray,
        wins: IntArray,
        weights_before: FloatArray,
        block_buffer: FloatArray,
        padded_scores: FloatArray,
        padded_costs: FloatArray,
        padded_factors: FloatArray,
        rule_arrays: tuple[Any, ...],
    ) -> tuple[int, float, int]:
        """The loop of `present_patterns`."""
        disable_loop_transforms()
        patterns, blocks, unit_count = borrow_array(all_patterns), borrow_array(block_buffer), len(wins)
        pack_weights(weights, blocks)
        # The tuple is unpacked and the rules are dispatched here, not in a helper: numba would update the reference
        # count of each array for each pattern, which takes longer than the arithmetic.
        if has_cures or has_gas or has_bubble:
            scores, costs = padded_scores[:unit_count], padded_costs[:unit_count]
            update_factors = padded_factors[:unit_count]
        if has_cures:
            win_frequencies, errors, utilities, sample_indices, sample_priorities = rule_arrays
        if has_som:
            neighborhood, displacement_table = rule_arrays
        if has_gas:
            (neighborhood,) = rule_arrays
        if has_bubble:
            neighborhood, bubble_activations, bubble_net_inputs, proximities, prefix_sums = rule_arrays
            r1, bubble_scale = 0, compute_fixed_point_scale(1.0, 2 * unit_count - 1)
        rule, match = config.rule, config.match
        moves_all_units = rules.updates_non_winners(config) if has_cures else has_radius
        epoch, position = divmod(presentation_count, config.epoch_length)
        winner, learning_rate, relocated_unit = NO_UNIT, config.eta, NO_UNIT

        for step in range(len(pattern_indices)):
            relocated_unit = NO_UNIT
            if step == 0 or position == 0:
                learning_rate = rules.compute_learning_rate(config, epoch)
                radius = rules.compute_radius(config, epoch) if has_radius else 0.0
                if has_som or has_gas:
                    rules.tabulate_neighborhood(config, radius, neighborhood)
                if has_som:
                    tabulate_displacements(config, radius, neighborhood, displacement_table)
                if has_bubble:
                    r1 = get_bubble_radius(radius)
                    tabulate_bubble_kernel(r1, neighborhood)
                if has_cures and rule == Rule.RELOCATE and position == 0:
                    relocated_unit = rules.relocate_unit(
                        patterns, blocks, errors, utilities, sample_indices, sample_priorities
                    )
            is_last_step = step == len(pattern_indices) - 1
            if is_last_step:
                unpack_weights(blocks, weights_before)

            # Present
            pattern_index = pattern_indices[step]
            pattern = patterns[pattern_index]

            # Compete
            if step == 0 or not moves_all_units or match != Match.EUCLIDEAN:  # otherwise the last move left the scores
                compute_block_scores(blocks, pattern, match, padded_scores)
            if step + 2 < len(pattern_indices):
                prefetch_row(patterns, pattern_indices[step + 2])
            winner = select_winner(blocks, pattern, match, max_squared_length, padded_scores, padded_costs)
            if has_cures and rule == Rule.CONSCIENCE:
                winner = rules.apply_conscience_rule(config.bias, config.memory_rate, win_frequencies, costs)
            elif has_cures and rule == Rule.FREQUENCY:
                winner = rules.apply_frequency_rule(wins, scores, costs)
            elif has_cures and rule == Rule.LEAKY:
                rules.apply_leaky_rule(config.leak, winner, update_factors)
            elif has_cures and rule == Rule.RELOCATE:
                rules.accumulate_error_and_utility(winner, scores, errors, utilities)
                priority = sample_uniform_at(config.relocation_stream_key, presentation_count + step)
                rules.sample_won_pattern(winner, pattern_index, priority, sample_indices, sample_priorities)
            elif has_som:
                apply_som_rule(config, winner, displacement_table, padded_factors)
            elif has_gas:
                rules.apply_neural_gas_rule(winner, costs, neighborhood, update_factors)
            elif has_bubble and (
                is_last_step
                or not try_fast_bubble_rule(
                    padded_scores, neighborhood, r1, bubble_scale, proximities, prefix_sums, padded_factors
                )
            ):
                apply_bubble_rule(scores, neighborhood, bubble_activations, bubble_net_inputs, update_factors)
            wins[winner] += 1

            # Move
            if config.schedule == Schedule.MEAN:
                learning_rate = 1 / wins[winner]
            if has_radius or (has_cures and moves_all_units):
                next_pattern = patterns[pattern_index if is_last_step else pattern_indices[step + 1]]
                move_weights_toward(
                    blocks, padded_factors, pattern, learning_rate, next_pattern, not is_last_step, padded_scores
                )
            else:
                move_weight_toward(blocks, winner, pattern, learning_rate)
            if match == Match.COSINE:
                for j in range(unit_count):
                    if j == winner or (moves_all_units and padded_factors[j] > 0):
                        normalize_weight(blocks, j, pattern)

            position += 1
            if position == config.epoch_length:
                epoch, position = epoch + 1, 0
        unpack_weights(blocks, weights)
        return winner, learning_rate, relocated_unit

    train_weights.__name__ = train_weights.__qualname__ = f"train_{group}_weights"  # names the cache and the symbol
    return JitFunction(train_weights)


_FUNCTIONS_BY_GROUP = {group: _create_training_function(group) for group in dict.fromkeys(RULE_GROUPS.values())}
