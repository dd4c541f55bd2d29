// Draws the pivot table's chart, whenever htmx has put a table into the page.
{
  const COLOURS = ['#3b7dc4', '#e0922f', '#4aa36b', '#c9554f', '#8a6cc2', '#3fa7b0', '#b8a12e', '#cf6fa6', '#7d8791', '#8c6b4a', '#6a8f2f', '#5560b8'];
  const dark = matchMedia('(prefers-color-scheme: dark)');
  let chart;

  const draw = () => {
    chart?.destroy();
    chart = undefined;
    const card = document.querySelector('[data-chart]');
    if (!card) {
      return;
    }
    const {across, labels, cells} = JSON.parse(card.dataset.chart);
    const [measure, kind] = card.querySelectorAll('select');
    const style = getComputedStyle(card);
    const names = across.length ? across.slice(0, COLOURS.length) : [measure.value];
    const stacked = kind.value === 'stack';
    Chart.defaults.color = style.getPropertyValue('--muted');
    Chart.defaults.borderColor = style.getPropertyValue('--line');
    Chart.defaults.font.family = style.fontFamily;
    chart = new Chart(card.querySelector('canvas'), {
      type: kind.value === 'line' ? 'line' : 'bar',
      data: {
        labels: labels.map(label => label || '(none)'),
        datasets: names.map((name, column) => ({
          label: name || '(none)',
          data: cells.map(line => line[column][measure.selectedIndex]),
          backgroundColor: COLOURS[column],
          borderColor: COLOURS[column],
          maxBarThickness: 60,
        })),
      },
      options: {
        animation: false,
        locale: 'en-US',
        maintainAspectRatio: false,
        interaction: {mode: 'index', intersect: false},
        scales: {x: {stacked, grid: {display: false}}, y: {stacked}},
        plugins: {
          legend: {display: across.length > 0, labels: {boxWidth: 12}},
          title: {display: across.length > names.length, text: `The first ${names.length} columns`, position: 'bottom'},
        },
      },
    });
  };

  document.addEventListener('htmx:afterSettle', draw);
  document.addEventListener('change', event => event.target.closest('[data-chart]') && draw());
  dark.addEventListener('change', draw);
}
