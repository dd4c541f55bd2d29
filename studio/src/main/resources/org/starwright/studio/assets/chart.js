// Draws the pivot table's chart, whenever htmx has put a table into the page.
{
  const MOST_SERIES = 12;
  const COLOURS = ['#3b7dc4', '#e0922f', '#4aa36b', '#c9554f', '#8a6cc2', '#3fa7b0', '#b8a12e', '#cf6fa6', '#7d8791', '#8c6b4a', '#6a8f2f', '#5560b8'];
  const dark = matchMedia('(prefers-color-scheme: dark)');
  let chart;

  const draw = () => {
    chart?.dispose();
    chart = undefined;
    const card = document.querySelector('[data-chart]');
    if (!card) {
      return;
    }
    const {across, labels, cells} = JSON.parse(card.dataset.chart);
    const [measure, kind] = card.querySelectorAll('select');
    const style = getComputedStyle(card);
    const textStyle = {color: style.getPropertyValue('--muted')};
    const lineStyle = {color: style.getPropertyValue('--line')};
    const names = across.length ? across.slice(0, MOST_SERIES) : [measure.value];
    chart = echarts.init(card.querySelector('.canvas'), null, {renderer: 'svg'});
    chart.setOption({
      animation: false,
      color: COLOURS,
      textStyle,
      title: {show: across.length > MOST_SERIES, text: `The first ${MOST_SERIES} columns`, bottom: 0, textStyle: {...textStyle, fontSize: 12}},
      grid: {left: 10, right: 20, top: 40, bottom: 24, containLabel: true},
      legend: {show: across.length > 0, type: 'scroll', textStyle},
      // As rich text, a label is never read as HTML.
      tooltip: {trigger: 'axis', renderMode: 'richText'},
      xAxis: {type: 'category', data: labels.map(label => label || '(none)')},
      yAxis: {type: 'value', splitLine: {lineStyle}},
      series: names.map((name, column) => ({
        name: name || '(none)',
        type: kind.value === 'line' ? 'line' : 'bar',
        stack: kind.value === 'stack' ? 'all' : undefined,
        barMaxWidth: 60,
        data: cells.map(line => line[column][measure.selectedIndex]),
      })),
    });
  };

  document.addEventListener('htmx:afterSettle', draw);
  document.addEventListener('change', event => event.target.closest('[data-chart]') && draw());
  dark.addEventListener('change', draw);
  addEventListener('resize', () => chart?.resize());
}
