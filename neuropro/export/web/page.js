// Reads the form, runs `model`, and shows its answers. Whatever came from the user's table is set as text alone.

const WORDS = FACTS.words;
const LANGUAGE = document.documentElement.lang;
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/;
const THOUSANDS = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
const MOST_STATES = 5; // whose probabilities are listed
const controls = FACTS.fields.map((_, place) => document.getElementById("field" + place));

function element(tag, className, ...content) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...content);
    return made;
}

const fill = (template, parts) => template.replace(/\{(\w+)\}/g, (_, name) => parts[name]);

// Reading

// The field as the model takes it: a number, a state's number, or NaN for a gap. Or else the problem with it.
function read(field, control) {
    if (field.options) return { value: field.options[control.selectedIndex] ?? NaN };
    const text = control.value.replace(/\s/g, "").toLowerCase().normalize("NFC");
    const word = field.words.find(([spelling]) => spelling === text);
    if (!text || word) return { value: word?.[1] ?? NaN };
    const spelled = text.replace(",", ".").replace("−", "-");
    const value = NUMBER.test(spelled) ? Number(spelled) : NaN;
    if (!isFinite(value)) return { value: NaN, problem: WORDS.notNumber };
    // 4,500 may be four and a half. If only the thousands are within the data, nobody should guess.
    if (THOUSANDS.test(text) && !within(field, value) && within(field, 1000 * value) && !text.includes(decimalMark())) {
        return { value: NaN, problem: WORDS.thousands };
    }
    return { value };
}

const within = (field, value) => field.range[0] <= value && value <= field.range[1];
const decimalMark = () => (1.5).toLocaleString(LANGUAGE)[1];

// Writing

// With four digits of the output's range, and at least three of its own.
function written(value, span, signed = false) {
    const scale = Math.min(span || 1, signed || !value ? Infinity : 10 * Math.abs(value));
    const decimals = Math.max(3 - Math.floor(Math.log10(scale)), 0);
    const plain = decimals < 10 && Math.abs(value) < 1e12;
    const style = plain ? { maximumFractionDigits: decimals } : { notation: "scientific", maximumSignificantDigits: 4 };
    const options = { ...style, useGrouping: false, signDisplay: signed ? "exceptZero" : "auto" };
    return value.toLocaleString(LANGUAGE, options).replace("-", "−");
}

function percent(share, signed = false) {
    if (!signed && share < 0.0005) return "<\u00a0" + percent(0.001);
    if (!signed && share >= 0.9995) return ">\u00a0" + percent(0.999);
    const options = { style: "percent", maximumFractionDigits: 1, signDisplay: signed ? "exceptZero" : "auto" };
    return share.toLocaleString(LANGUAGE, options).replace("-", "−");
}

// An answer under the name that `neuropro predict` gives its column, with every digit for a program to read.
function result(output, suffix, value, text) {
    const made = element("output", "", text);
    made.name = output.name + "_" + suffix;
    made.dataset.value = value;
    return made;
}

function extraResult(output, extra, values) {
    const value = values[extra.key];
    if (!isFinite(value)) return "—";
    return result(output, extra.suffix, value, extra.percent ? percent(value) : written(value, output.span));
}

const riskOf = (output) => output.extras.find((extra) => extra.suffix === "probability");

function answerView(output, values) {
    const value = values[output.key];
    const line = (title, ...content) => element("p", "detail", title + ": ", ...content);
    const headline = (title, ...content) => element("p", "headline", element("span", "", title), element("b", "", ...content));
    if (!isFinite(value)) return element("div", "answer", headline(output.title, "—"));
    const state = output.states[value];
    const answer = result(output, "predicted", state?.value ?? value, state?.text ?? written(value, output.span));
    const [risk, parts] = [riskOf(output), []];
    if (risk) {
        parts.push(headline(output.title + ": " + risk.title, extraResult(output, risk, values)), line(output.title, answer));
    } else {
        parts.push(headline(output.title, answer, output.unit && !state ? "\u00a0" + output.unit : ""));
    }
    const [low, high] = ["low", "high"].map((suffix) => output.extras.find((extra) => extra.suffix === suffix));
    if (low && high) {
        parts.push(line(WORDS.interval, extraResult(output, low, values), " … ", extraResult(output, high, values)));
    }
    for (const extra of output.extras.filter((extra) => ![risk, low && high, high && low].includes(extra))) {
        parts.push(line(extra.title, extraResult(output, extra, values)));
    }
    if (output.chances.length && !output.extras.length) {
        const chances = output.chances.map((key, place) => [output.states[place].text, values[key]]);
        const likeliest = chances.sort((first, second) => second[1] - first[1]).slice(0, MOST_STATES);
        parts.push(element("p", "detail", likeliest.map(([text, chance]) => text + "\u00a0" + percent(chance)).join(" · ")));
    }
    return element("div", "answer", ...parts);
}

// What the contributions add up to: a number, a risk, or the probability or the lead of the predicted class.
function measureOf(output, values) {
    const [risk, winner] = [riskOf(output), values[output.key]];
    if (risk) return { title: output.title + ": " + risk.title, of: (tried) => tried[risk.key], write: percent };
    const write = (value, signed) => written(value, output.span, signed);
    if (!output.states.length) return { title: output.title, of: (tried) => tried[output.key], write };
    const state = output.states[winner].text;
    const suffix = "probability_" + output.states[winner].value;
    const chance = output.chances[winner] ?? output.extras.find((extra) => extra.suffix === suffix)?.key;
    if (chance) return { title: fill(WORDS.probability, { state }), of: (tried) => tried[chance], write: percent };
    const rivals = output.votes.filter((_, place) => place !== winner);
    const of = (tried) => tried[output.votes[winner]] - Math.max(...rivals.map((key) => tried[key]));
    return { title: fill(WORDS.lead, { state }), of, write };
}

function contributionsView(output, given, values) {
    const measure = measureOf(output, values);
    const typical = FACTS.fields.map((field) => field.typical);
    const unusual = [...given.keys()].filter((place) => given[place] !== typical[place]);
    const tried = (changed) => {
        const mixed = [...typical];
        unusual.forEach((place, index) => changed[index] && (mixed[place] = given[place]));
        return measure.of(model(mixed));
    };
    const { exact, shares } = shapley(unusual.length, tried, FACTS.size * FACTS.outputs.length);
    if (!shares.every(isFinite)) return "";
    const largest = Math.max(0, ...shares.map(Math.abs));
    if (largest <= 1e-5 * (output.span || 1)) return element("p", "detail", WORDS.typical);
    const order = [...shares.keys()].sort((first, second) => Math.abs(shares[second]) - Math.abs(shares[first]));
    const bars = order.filter((index) => Math.abs(shares[index]) > 1e-4 * largest).map((index) => {
        const [share, bar] = [shares[index], element("i", shares[index] < 0 ? "down" : "up")];
        bar.style.width = (50 * Math.abs(share)) / largest + "%";
        const title = element("span", "", FACTS.fields[unusual[index]].title);
        const made = element("div", "share", title, element("span", "bar", bar), element("b", "", measure.write(share, true)));
        Object.assign(made.dataset, { output: output.name, field: controls[unusual[index]].name, value: share });
        return made;
    });
    const ends = { typical: measure.write(tried([])), value: measure.write(measure.of(values)) };
    const summary = fill(WORDS.from, { measure: measure.title, ...ends }) + (exact ? "" : " " + WORDS.estimated);
    return element("div", "", element("p", "detail", summary), ...bars);
}

// Marks each field, and returns the titles of those outside the data.
function flagFields(readings, values) {
    return FACTS.fields.flatMap((field, place) => {
        const { problem, value: typed } = readings[place];
        const value = field.replaced ? values[field.replaced] : typed;
        const outside = !field.options && isFinite(value) && !within(field, value);
        const flag = problem ?? (outside ? WORDS.outside : isNaN(value) ? WORDS.gap : "");
        document.getElementById("flag" + place).textContent = flag;
        controls[place].setAttribute("aria-invalid", Boolean(problem));
        return outside ? [field.title] : [];
    });
}

function cautionsFor(values, outside) {
    const gappy = FACTS.known.some((key) => !values[key]);
    const beyond = [...outside, ...FACTS.computed.filter((field) => values[field.outside]).map((field) => field.title)];
    const cautions = beyond.length ? [fill(WORDS.beyond, { names: beyond.join("; ") })] : [];
    if (!beyond.length && values[FACTS.remote]) cautions.push(WORDS.remote);
    if (FACTS.outputs.some((output) => !isFinite(values[output.key]))) {
        return [gappy && !beyond.length ? WORDS.wanting : WORDS.undefined, ...cautions];
    }
    return gappy ? [...cautions, WORDS.filled] : cautions;
}

function update() {
    const readings = FACTS.fields.map((field, place) => read(field, controls[place]));
    const given = readings.map((reading) => reading.value);
    const worked = model(given);
    const outside = flagFields(readings, worked);
    const readable = readings.every((reading) => !reading.problem);
    const values = readable ? worked : {};
    const answered = FACTS.outputs.filter((output) => isFinite(values[output.key]));
    const steps = answered.length ? FACTS.steps : [];
    const cautions = readable ? cautionsFor(values, outside) : [WORDS.mend];
    const answers = document.getElementById("answers");
    answers.replaceChildren(
        ...FACTS.outputs.map((output) => answerView(output, values)),
        ...steps.map((step) => element("p", "detail", step.title + ": ", element("b", "", written(values[step.key], 1)))),
        element("p", "flag", cautions.join(" ")),
    );
    answers.classList.toggle("pinned", FACTS.outputs.length <= 2);
    const views = answered.map((output) => contributionsView(output, given, values)).filter(Boolean);
    const distinct = views.filter((view, place) => views.findIndex((other) => other.isEqualNode(view)) === place);
    document.getElementById("contributions").replaceChildren(...distinct);
    document.getElementById("shares").hidden = !distinct.length;
}

const form = document.querySelector("form");
form.addEventListener("input", update);
form.addEventListener("change", update);
form.addEventListener("reset", () => setTimeout(update));
form.addEventListener("submit", (event) => event.preventDefault());
document.getElementById("clear").addEventListener("click", () => {
    for (const control of controls) control.value = "";
    update();
});
window.addEventListener("pageshow", update); // a browser may have put back what was typed
update();

// An equation that is a little too wide is set smaller; one that is much too wide scrolls.
for (const equation of document.querySelectorAll(".equation")) {
    equation.style.fontSize = Math.max(0.98 * (equation.clientWidth / equation.scrollWidth), 0.7) + "em";
}
