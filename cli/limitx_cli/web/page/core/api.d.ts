// Made by scripts/page_types.py.

export interface Answers {
  read: Entry;
  position: Position;
  undo: Position;
  mend: Position;
  rename: Position;
  setup: Position;
  round: Position;
  look: Moment;
  branch: Position;
  advice: Advice;
  why: Explanation;
  review: Report;
  grade: Grade;
  best: Position;
  puzzle: Riddle;
  rate: Rating;
  schedule: Card;
  lessons: Array<Lesson>;
  progress: Standing;
}

export interface TileBoard {
  cells: Array<string>;
  shapes: Shapes;
  placed: Record<string, string>;
  latest: string | null;
  left: Array<string>;
  tiles: Record<string, TileFace>;
  colours: Record<number, string>;
  lines: Array<BoardLine>;
  scored: Array<Scored>;
  yard: Yard | null;
}

export interface LevelXBoard {
  dice: Array<number>;
  rows: Array<Row>;
  holdings: Array<Holding>;
  bonuses: Array<number>;
  bonuses_left: Array<number>;
  last_round: boolean;
  options: Array<Grouping>;
  recent: Array<Grouping>;
}

export interface Entry {
  draw: string;
  move: string | null;
}

export interface Position {
  file: string;
  name: string;
  family: string;
  progress: string;
  remarks: Array<string>;
  finished: boolean;
  mover: number;
  seats: Array<Seat>;
  history: Array<ListedMove>;
  draw: string | null;
  pending: string | null;
  practice: Practice | null;
  outcome: Outcome | null;
  board: unknown;
}

export interface Moment {
  position: Position;
  history: Array<ListedMove>;
}

export interface Advice {
  values: Array<string>;
  foresight: string;
  moves: Array<AdvisedMove>;
  key: string | null;
}

export interface Explanation {
  summary: string;
  moves: Array<string>;
  choices: Array<string>;
  values: Array<Array<string>>;
  reasons: Array<[string, string]>;
  sections: Array<[string, Array<Array<string>>]>;
  source: string;
  boards: Array<ExplainedBoard>;
}

export interface Report {
  page?: string;
  accounts: Array<Record<string, string>>;
  notes: Array<string>;
  grades?: Array<string>;
  curves: Curves;
  costliest: Array<Array<Mistake>>;
}

export interface Grade {
  report: Report;
  notes: Array<string>;
  digest: unknown;
  drills: Array<Drill>;
}

export interface Riddle {
  position: Position;
  advice: Advice;
  tempting: string;
  theme: string;
  difficulty: number;
}

export interface Rating {
  rating: number;
}

export interface Card {
  card: unknown;
  due: number;
}

export interface Lesson {
  name: string;
  text: string;
}

export interface Standing {
  level: string | null;
  basis: string;
  figures: Array<[string, string]>;
  graphs: Array<Graph>;
  habits: Array<ShownHabit>;
}

export interface Shapes {
  radius: number;
  apothem: number;
  corners: string;
  stripe_ends: Array<[number, number]>;
  main: [number, number];
  layouts: Array<Layout>;
}

export interface TileFace {
  numbers: Array<number>;
  symbol: string | null;
  bonus: number;
}

export interface BoardLine {
  direction: string;
  cells: Array<string>;
  scrapyard: boolean;
  state: string;
  number: number | null;
  needed: number;
}

export interface Scored {
  number: number | null;
  text: string;
  points: number;
}

export interface Yard {
  state: string;
  standing: string;
  routes: string;
}

export interface Row {
  number: number;
  fields: number;
  stack: number;
  pieces: Array<number>;
}

export interface Holding {
  chips: Array<number>;
  bonuses: Array<number>;
}

export interface Grouping {
  seat: number;
  move: string;
  groups: Array<Array<number>>;
  ones_to: Array<number>;
  results: Array<string>;
}

export interface Seat {
  name: string;
  colour: string;
  total: number;
  match_total: number | null;
  has_placed: boolean;
}

export interface ListedMove {
  seat: number;
  draw: string;
  move: string | null;
}

export interface Practice {
  seed: string;
  opponent: string;
  rival: Position | null;
  is_helped: boolean;
}

export interface Outcome {
  headline: string;
  places: Array<Place>;
  has_next_round: boolean;
}

export interface AdvisedMove {
  move: string;
  text: string;
  gap: string;
  warmth: number;
  effects: Array<string>;
  kind: "best" | "right" | "slip" | "mistake";
  verdict: string;
  finding: [string, number, number, boolean];
}

export interface ExplainedBoard {
  position: Position;
  chances: Array<Chance>;
}

export interface Curves {
  moves: number;
  levels: Array<[number, string]>;
  lines: Array<Array<[number, number]>>;
  drops: Array<[number, number, number]>;
}

export interface Mistake {
  played: string;
  better: string;
  loss: string;
  summary: string;
  effects: Array<string>;
  position: Spot;
  steps: Array<Array<[number, number]>>;
}

export interface Drill {
  key: string;
  file: string;
  draw: string;
  tempting: string;
}

export interface Graph {
  title: string;
  legend: Array<string>;
  curves: Curves;
}

export interface ShownHabit {
  name: string;
  cost: string;
  definition: string;
  advice: string;
  examples: Array<Example>;
}

export interface Layout {
  centres: Array<[number, number]>;
  size: [number, number];
}

export interface Place {
  place: number;
  seat: number;
  name: string;
  colour: string;
  parts: string;
  total: number;
}

export interface Chance {
  direction: string;
  number: number;
  chance: number;
  text: string;
  empty: Array<string>;
  at: string;
}

export interface Spot {
  file: string;
  draw: string;
  mover: number;
}

export interface Example {
  game: string;
  number: number;
  loss: string;
}
