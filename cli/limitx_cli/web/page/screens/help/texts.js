// The pages of Help. Each is a title, and sections of a heading and paragraphs.

/** @type {Record<string, [string, ...string[][]]>} */
export const PAGES = {
  hints: [
    "Reading a hint",
    [
      "A turn",
      "Name what was drawn: a tile by its three numbers, or a roll by its four dice. Then tap the cell or the move that you make. It need not be the best.",
    ],
    [
      "On a board of tiles",
      "The dark green cell is the best. Its figure is the final score to expect if you put the tile there and play well afterwards. The greener another cell, the closer it comes.",
      "With several players the figures are chances to win. Once the win is safe or out of reach, they are points again. Under each name stand the points so far, after those of earlier rounds, and the chance to win or (≈) the score to expect.",
      "A faint stripe belongs to a line that can no longer score. A dashed edge marks the latest tile.",
    ],
    [
      "In Level X",
      "Each move shows the dice in their groups, and your chance to win after it. A yellow, dashed die is a 1 that you turn to that face.",
    ],
    [
      "How sure it is",
      "A first answer comes “at a glance”, and a deeper one replaces it. “Looks 3 moves ahead” weighs this move and the next two over all that may be drawn, and estimates the rest. “Exact to the end” estimates nothing. A chance “from 100 deals” was counted by playing so many games on, and is uncertain by the ± shown. “Why?” compares two moves.",
    ],
    [
      "A slip",
      "Undo takes back the last thing done. For an earlier one, choose Mend in the menu: later moves stay. A red ring marks a tap that did nothing.",
    ],
  ],
  coach: [
    "The coach",
    [
      "Practice",
      "You choose first, and then hear what the move cost. After a real mistake you can try again, but the first choice is the one that counts.",
    ],
    [
      "Your level",
      "It is that of the opponent, from 1 to 8, who would have lost as much as you did; it can fall to 0. Luck plays no part, and moves made with a hint on show are left out. A game at a table counts once you say, at its end, which player you were.",
    ],
    [
      "Drills, puzzles and lessons",
      "Your costliest mistakes come back as drills, less often as you get them right. Puzzles get harder as you solve them. Each lesson is one rule of thumb, with puzzles that it decides.",
    ],
  ],
  easy: [
    "Take It Easy!",
    [
      "Play",
      "There are 27 tiles, each with three numbered stripes. One at a time, 19 are drawn. Every player puts the same tile on any empty cell of their own board, without turning it, and there it stays.",
    ],
    [
      "Score",
      "A line from edge to edge scores if all its stripes have one number: that number times its length. A single other number spoils it. The printed game adds up four rounds.",
    ],
  ],
  limit: [
    "Take it to the Limit!",
    [
      "Play",
      "There are 64 tiles, each with three numbered stripes and a sun or a moon. One at a time, 44 are drawn. Every player puts the same tile on any empty cell of their large board or their ScrapYard, without turning it.",
    ],
    [
      "The large board",
      "A line from edge to edge scores if all its stripes have one number: that number times its length.",
      "A gold tile adds 80 and a silver one 40 if all three lines through it score, and half of that with two.",
      "A line of suns alone, or of moons alone, is a ray. The longest scores 10 a tile.",
    ],
    [
      "The ScrapYard",
      "It scores nothing, but costs 60 unless one of these reaches 60: its three best lines, its two best silver tiles, or its best gold tile. Its flower shape is assumed.",
    ],
    [
      "Another box?",
      "Accounts of the game differ on the bonus tiles, the rays and the ScrapYard. Enter yours under My box.",
    ],
  ],
  levelx: [
    "Level X",
    [
      "A turn",
      "Roll four dice and group them into sums from 5 to 10. You may leave dice unused. With two or more 1s, you may turn all of them but one to any faces.",
      "Each group moves your piece one field along the row of its sum. Arriving on X takes a chip of that row, and sends home a piece that stood there. While you stay on X, each further group takes another chip.",
      "A row closes with its last chip. Each set of six different chips earns the next bonus tile: 15, 12, 9, then 6.",
    ],
    [
      "The end",
      "Once three rows are closed or the bonus tiles are gone, the round is played out. A chip is worth its number, and the most points win. A tie is assumed to be a shared win.",
    ],
  ],
  about: [
    "About",
    [
      "limitx",
      "An engine for Peter Burley's Take It Easy! and Take it to the Limit!, and for Stefan Risthaus's Level X. It is not connected with their designers or publishers.",
      "Your games stay in this browser. To keep them safe or move them, use “Back up everything” under My games.",
      "It needs Safari 17, Chrome 112 or Firefox 121, or a later one.",
    ],
  ],
};
