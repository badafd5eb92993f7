// A list of names that a program offers, as lines of "SUBJECT: WORD WORD ...", and how two such lists are compared.
import {linesOf} from './scratch.mjs';

const lineWidth = 120;

/** JSON keys whose values are words that a reader switches on. */
const enumerations = new Set(['schema', 'verdict', 'severity', 'route', 'level', 'phase', 'kind', 'state', 'status',
                              'terminator', 'multiplexer', 'compare', 'code', 'agent_state', 'agent_state_source']);

const isObject = (value) => typeof value === 'object' && value !== null;

/** `name:type` and `name=value` also keep the promise of a bare `name`, which is how a null is recorded. */
const promisesKeptBy = (word) => [word, word.split(/[:=]/)[0]];

export class Inventory {
  #subjects = new Map();

  /** `earlier` has what all recorded releases promise. */
  constructor(earlier = undefined) { this.earlier = earlier; }

  static parse(text) {
    const inventory = new Inventory();
    for (const line of linesOf(text.replaceAll('\n  ', ' '))) {
      const [, subject, words] = line.match(/^(.*?):(?: |$)(.*)/);
      inventory.add(subject, words.split(' ').filter(Boolean));
    }
    return inventory;
  }

  wordsOf(subject) { return [...this.#subjects.get(subject) ?? []]; }

  add(subject, words) {
    this.#subjects.set(subject, new Set([...this.wordsOf(subject), ...words]));
  }

  /**
   * For names that the program does not list: adds the candidates that it accepts, and returns them. The names of earlier
   * releases are tried too, so the place that the candidates come from is free to change.
   */
  addAccepted(subject, candidates, isAccepted) {
    if (isAccepted('?')) throw new Error(`the test of ${subject} accepts any word`);
    const accepted = [...new Set([...candidates, ...this.earlier.wordsOf(subject)])].filter(isAccepted);
    if (accepted.length === 0) throw new Error(`the test of ${subject} accepts no word`);
    this.add(subject, accepted);
    return accepted;
  }

  /** Adds "GROUP/NAME" ids under a subject for each group. */
  addIds(subject, ids) {
    for (const [group, name] of ids.map((id) => id.split('/'))) this.add(`${subject} ${group}/`, [name]);
  }

  /** Adds the keys of every object in a JSON value, with their types, under a subject for each path. */
  addKeys(subject, value, at = '') {
    if (Array.isArray(value)) return value.forEach((item) => this.addKeys(subject, item, `${at}[]`));
    for (const [key, member] of Object.entries(isObject(value) ? value : {})) {
      const type = Array.isArray(member) ? 'array' : typeof member;
      const isWord = enumerations.has(key) && !isObject(member) && /^[\w-]+$/.test(member);
      this.add(`${subject} ${at}`.trim(), [member === null ? key : isWord ? `${key}=${member}` : `${key}:${type}`]);
      this.addKeys(subject, member, `${at}.${key}`);
    }
  }

  /** What this inventory promises and `current` breaks, a line for each subject. What is required may only shrink. */
  brokenIn(current) {
    return [...this.#subjects].flatMap(([subject, words]) => {
      const present = current.wordsOf(subject);
      const isRequirement = subject.endsWith(' requires');
      const kept = new Set(present.flatMap(promisesKeptBy));
      const broken = isRequirement ? present.filter((word) => !words.has(word))
                                   : [...words].filter((word) => !kept.has(word));
      return broken.length === 0 ? [] : [`${subject}: ${isRequirement ? 'now also' : 'missing'} ${broken.join(' ')}`];
    });
  }

  /** Sorted, so that the order in which things were seen plays no part. */
  toString() {
    const lines = [];
    for (const subject of [...this.#subjects.keys()].sort()) {
      const words = this.wordsOf(subject).sort();
      if (words.length === 0 && !subject.endsWith(' requires')) continue;
      lines.push(`${subject}:`);
      for (const word of words) {
        if (lines.at(-1).length + word.length >= lineWidth) lines.push(' ');
        lines[lines.length - 1] += ` ${word}`;
      }
    }
    return `${lines.join('\n')}\n`;
  }
}
