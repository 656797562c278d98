// Lists whatever overlaps, sticks out, or does not end at its card, by the browser's own geometry.
() => {
  const flaws = [], svg = document.querySelector('.mecs-graph'), sheet = svg.viewBox.baseVal;
  const inside = (p, b, by) => p.x > b.x + by && p.x < b.x + b.width - by
      && p.y > b.y + by && p.y < b.y + b.height - by;
  const cards = new Map([...svg.querySelectorAll('.system')].map(card => {
    const {e, f} = card.transform.baseVal[0].matrix, {width, height} = card.querySelector('.card').getBBox();
    for (const text of card.querySelectorAll('text')) {
      if (text.getBBox().x + text.getBBox().width > width) flaws.push('spills: ' + text.textContent);
    }
    return [card.dataset.system, {x: e, y: f, width, height}];
  }));
  for (const [id, a] of cards) {
    if (!inside(a, sheet, 0) || !inside({x: a.x + a.width, y: a.y + a.height}, sheet, 0)) {
      flaws.push('cut off: ' + id);
    }
    for (const b of cards.values()) {
      if (a !== b && a.x < b.x + b.width && b.x < a.x + a.width && Math.abs(a.y - b.y) < a.height) {
        flaws.push('overlaps: ' + id);
      }
    }
  }
  for (const link of svg.querySelectorAll('.link')) {
    const {from, to} = link.dataset, line = link.querySelector('.line'), length = line.getTotalLength();
    const ends = [line.getPointAtLength(0), line.getPointAtLength(length)];
    const head = link.querySelector('.head')?.getPointAtLength(0);
    if (![from, to].every(id => ends.some(end => inside(end, cards.get(id), -8)))
        || (head && !inside(head, cards.get(to), -1))) flaws.push(`astray: ${from} to ${to}`);
    for (let at = 0; at < length && !link.matches('.implied'); at += 40) {
      const point = line.getPointAtLength(at);
      if (!inside(point, sheet, 0) || [...cards.values()].some(card => inside(point, card, 1))) {
        flaws.push(`hidden: ${from} to ${to}`);
      }
    }
  }
  return [...new Set(flaws)];
}
