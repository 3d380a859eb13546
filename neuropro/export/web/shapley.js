// Shapley values: shares of the way from the typical case's measure to this one's, which add up to the whole way.

const WORK = 5e6; // nodes of the model times cases: what a slow phone does between two keystrokes
const MOST_CASES = 4096;

// `measure` takes, for each of `count` inputs, whether it has the case's own value or the typical one.
function shapley(count, measure, size) {
    const room = Math.min(Math.max(WORK / size, 2), MOST_CASES);
    const exact = 2 ** count <= room;
    return { exact, shares: exact ? overSubsets(count, measure) : overOrders(count, measure, room) };
}

function overSubsets(count, measure) {
    const inputs = [...Array(count).keys()];
    const members = (subset) => inputs.map((input) => Boolean(subset & (1 << input)));
    const values = Array.from({ length: 2 ** count }, (_, subset) => measure(members(subset)));
    const weights = [1 / count];
    for (let size = 1; size < count; size++) weights.push((weights[size - 1] * size) / (count - size));
    const shares = inputs.map(() => 0);
    values.forEach((value, subset) => {
        const others = inputs.filter((input) => !(subset & (1 << input)));
        for (const input of others) {
            shares[input] += weights[count - others.length] * (values[subset | (1 << input)] - value);
        }
    });
    return shares;
}

// Each random order comes with its reverse, which cancels most of the sampling error.
function overOrders(count, measure, room) {
    const pairs = Math.max(Math.floor(room / (2 * count + 2)), 1);
    const shares = Array(count).fill(0);
    let seed = 1; // Lehmer's generator, so that the same case always shows the same shares
    const random = () => (seed = (seed * 48271) % 2147483647);
    for (let pair = 0; pair < pairs; pair++) {
        const ranks = shares.map(random);
        const order = [...ranks.keys()].sort((first, second) => ranks[first] - ranks[second]);
        for (const inputs of [order, [...order].reverse()]) {
            const changed = Array(count).fill(false);
            let before = measure(changed);
            for (const input of inputs) {
                changed[input] = true;
                const after = measure(changed);
                shares[input] += (after - before) / (2 * pairs);
                before = after;
            }
        }
    }
    return shares;
}
