// ../loops.py in JavaScript, function for function; its comments explain both. Dealing ahead is left out, since
// it changes no result. Each field of the table is a flat array here, even a single number.
(constants, tableSize, layout) => {
  const { ACE, HANDS, WIDTH, HIT, STAND, DOUBLE, SPLIT, SURRENDER, TIE, NATURAL, MAX_COUNT, FIRST_CHART,
    LATER_CHART, OTHER_SEATS } = Object.fromEntries(constants);
  const table = new Uint8Array(tableSize);
  const fields = layout.map(([name, type, offset, size]) => [name, new globalThis[type](table.buffer, offset, size)]);
  const { random, shoe_size, cut, seats, max_hands, first_plays, split_plays, switch_after, slip_rate, bankroll,
    table_limit, next_bet, bets, nets, hi_lo, after, total, paired, dealer_hits, plays, shoe, stamps, opening,
    totals, stakes, outcomes, player_scores, dealer_scores, wagered, wagered_squares } = Object.fromEntries(fields);
  let start = 0, dealt = 0, end = 0, count = 0, hands = 0, ranOut = false;

  // SFC64 on 32-bit halves, the low half first. Each step leaves its 64 random bits in `bits`.
  const halves = new Int32Array(table.buffer, random.byteOffset, 8), bits = new Uint32Array(2);
  const carry = (sum, added) => (sum >>> 0 < added >>> 0) | 0;

  function nextBits() {
    const aLow = halves[0], aHigh = halves[1], bLow = halves[2], bHigh = halves[3];
    const cLow = halves[4], cHigh = halves[5], counterLow = halves[6], counterHigh = halves[7];
    const sum = (aLow + bLow) | 0, low = (sum + counterLow) | 0;
    const high = (aHigh + bHigh + carry(sum, bLow) + counterHigh + carry(low, counterLow)) | 0;
    halves[0] = bLow ^ (bLow >>> 11 | bHigh << 21);
    halves[1] = bHigh ^ (bHigh >>> 11);
    halves[2] = cLow + (cLow << 3);
    halves[3] = cHigh + (cHigh << 3 | cLow >>> 29) + carry(halves[2], cLow);
    halves[4] = (cLow << 24 | cHigh >>> 8) + low;
    halves[5] = (cHigh << 24 | cLow >>> 8) + high + carry(halves[4], low);
    halves[6] = counterLow + 1;
    halves[7] = counterHigh + carry(halves[6], 1);
    bits[0] = low;
    bits[1] = high;
  }

  function randomBelow(bound) {
    nextBits();
    return ((bits[1] * bound + (Math.imul(bits[0] >>> 10, bound) >>> 22)) * 2 ** -32) | 0;
  }

  function randomFraction() {
    nextBits();
    return bits[1] * 2 ** -32 + (bits[0] >>> 11) * 2 ** -53;
  }

  function shuffle() {
    start = dealt = count = 0;
    end = shoe_size[0];
    ranOut = false;
  }

  function draw() {
    if (dealt === end) {
      end = start || shoe_size[0];
      dealt = start = 0;
      ranOut = true;
    }
    const picked = dealt + randomBelow(end - dealt), card = shoe[picked];
    shoe[picked] = shoe[dealt];
    shoe[dealt++] = card;
    count += hi_lo[card];
    return card;
  }

  function slip(meant, legal) {
    while (true) {
      const play = 1 << randomBelow(5);
      if (play & legal && play !== meant) return play;
    }
  }

  function playSeat(hand, upcard, chart, spareBets) {
    const pair = paired[hand], slips = chart !== OTHER_SEATS && slip_rate[0] > 0;
    let legal = first_plays[0], held = 1, done = 0, stake = 2, standing = false;
    while (true) {
      let play = STAND;
      if (total[hand] < 21 && !(held > 1 && pair === ACE)) {
        if (spareBets < 1) legal &= ~DOUBLE;
        else if (paired[hand] && held < max_hands[0]) legal |= SPLIT;
        play = plays[((chart * 8 + (legal >> 2)) * HANDS + hand) * WIDTH + upcard];
        if (slips && randomFraction() < slip_rate[0]) play = slip(play, legal);
      }
      legal = HIT | STAND;
      if (play === SPLIT) {
        held += 1;
        spareBets -= 1;
        hand = pair;
        legal = split_plays[0];
      }
      if (play & (HIT | DOUBLE | SPLIT)) {
        hand = after[hand * WIDTH + draw()];
        if (play !== DOUBLE) continue;
        stake = 4;
        spareBets -= 1;
      }
      totals[done] = total[hand];
      stakes[done] = play === SURRENDER ? 1 : stake;
      standing ||= total[hand] <= 21 && play !== SURRENDER;
      if (++done === held) {
        hands = held;
        return standing;
      }
      hand = after[pair * WIDTH + draw()];
      legal = split_plays[0];
      stake = 2;
    }
  }

  function finishRound(chart, spareBets) {
    const upcard = opening[seats[0]];
    let dealer = after[upcard * WIDTH + opening[2 * seats[0] + 1]], hand = upcard, standing = false, natural = true;
    const dealerNatural = total[dealer] === 21;
    for (let seat = 0; seat < seats[0]; seat++) {
      const ours = seat === seats[0] - 1;
      hand = after[opening[seat] * WIDTH + opening[seats[0] + 1 + seat]];
      natural = total[hand] === 21 || dealerNatural;
      if (!natural && playSeat(hand, upcard, ours ? chart : OTHER_SEATS, ours ? spareBets : 8)) standing = true;
    }
    while (standing && dealer_hits[dealer]) dealer = after[dealer * WIDTH + draw()];
    dealer_scores[total[dealer]] += 1;
    if (natural) {
      player_scores[total[hand]] += 1;
      if (total[hand] < 21) return TIE - 2;
      return dealerNatural ? TIE : NATURAL;
    }
    const toBeat = total[dealer] <= 21 ? total[dealer] : 0;
    let outcome = TIE;
    for (let index = 0; index < hands; index++) {
      const score = totals[index], stake = stakes[index];
      player_scores[score] += 1;
      outcome += score > 21 || stake === 1 ? -stake : stake * Math.sign(score - toBeat);
    }
    return outcome;
  }

  function playBankrolls(rounds, pathRounds, finals, paths) {
    for (let player = 0; player < finals.length; player++) {
      shuffle();
      let millionths = Math.floor(bankroll[0] * 1e6 + 0.5), progression = 1, point = 0;
      const path = paths.subarray(player * pathRounds.length, (player + 1) * pathRounds.length);
      for (let played = 0; played < rounds && millionths >= 1e6; played++) {
        const money = millionths / 1e6;
        if (point < path.length && pathRounds[point] === played) path[point++] = money;
        if (dealt >= cut[0] || ranOut) shuffle();
        start = dealt;
        const trueCount = (MAX_COUNT + 52 * count / (end - start)) | 0;
        const bet = Math.min(bets[trueCount] * progression, table_limit[0], Math.floor(money));
        for (let place = 0; place < 2 * seats[0] + 2; place++) opening[place] = draw();
        const spareBets = Math.min(money / bet - 1, 8) | 0;
        const outcome = finishRound(played < switch_after[0] ? FIRST_CHART : LATER_CHART, spareBets);
        outcomes[trueCount * (NATURAL + 1) + outcome] += 1;
        wagered[outcome] += bet;
        wagered_squares[outcome] += bet * bet;
        millionths += Math.floor(bet * nets[outcome] * 1e6 + 0.5);
        progression = Math.max(1, bet * next_bet[outcome]);
      }
      finals[player] = millionths / 1e6;
      path.fill(finals[player], point);
    }
  }

  function playOpenings(openings, repeats) {
    for (let index = 0; index < repeats.length; index++) {
      if (!repeats[index]) continue;
      for (let front = 0; front < 4; front++) {
        const card = openings[4 * index + front];
        shoe[shoe.indexOf(card, front)] = shoe[front];
        shoe[front] = opening[front] = card;
      }
      for (let repeat = 0; repeat < repeats[index]; repeat++) {
        shuffle();
        dealt = 4;
        outcomes[MAX_COUNT * (NATURAL + 1) + finishRound(FIRST_CHART, 8)] += 1;
      }
    }
  }

  function runAutomaton(moves, firstEnding, rounds, visits) {
    const states = new Int32Array(2), left = Int32Array.of(rounds - (rounds >> 1), rounds >> 1);
    while (left[0] | left[1]) {
      nextBits();
      for (let lane = 0; lane < 2; lane++) {
        const picked = (bits[1 - lane] * shoe_size[0] * 2 ** -32) | 0;
        if (left[lane] && stamps[2 * picked + lane] !== left[lane]) {
          stamps[2 * picked + lane] = left[lane];
          states[lane] = moves[shoe[picked] * visits.length + states[lane]];
          visits[states[lane]] += 1;
          if (states[lane] >= firstEnding) left[lane] -= 1;
        }
      }
    }
  }

  return { table, playBankrolls, playOpenings, runAutomaton };
};
