// Loads a folder of Malloy models over a warehouse, and runs every dimension with every measure.
const fs = require('fs');
const path = require('path');
const { SingleConnectionRuntime } = require('@malloydata/malloy');
const { DuckDBConnection } = require('@malloydata/db-duckdb');

const quoted = (name) => '`' + name.replace(/[\\`]/g, '\\$&') + '`';
const published = (source) => source.allFields.filter((field) => field.isAtomicField() && !field.name.startsWith('_'));

async function main(folder, output, databasePath) {
  const connection = new DuckDBConnection({ name: 'duckdb', databasePath, readOnly: true, enableExternalAccess: false });
  const runtime = new SingleConnectionRuntime({ connection });
  const answers = [];
  for (const file of fs.readdirSync(folder)) {
    const model = runtime.loadModel(fs.readFileSync(path.join(folder, file), 'utf8'));
    const source = (await model.getModel()).explores.at(-1);
    const measures = published(source).filter((field) => field.isCalculation()).map((field) => field.name);
    const aggregates = measures.map((measure, index) => `result_${index} is ${quoted(measure)}`).join(', ');
    const own = published(source).filter((field) => !field.isCalculation()).map((field) => [field.name]);
    const linked = source.allFields
      .filter((field) => field.isExploreField())
      .flatMap((join) => published(join).map((field) => [join.name, field.name]));
    for (const by of [[], ...[...own, ...linked].map((level) => [level])]) {
      const groups = by.map((level) => `group_by: result is ${level.map(quoted).join('.')}`);
      const result = await model.loadQuery(`run: ${quoted(source.name)} -> { ${groups} aggregate: ${aggregates} }`).run({ rowLimit: 1e6 });
      answers.push({ model: source.name, by, measures, rows: result.data.toObject().map(Object.values) });
    }
  }
  fs.writeFileSync(output, JSON.stringify(answers, (key, value) => (typeof value === 'bigint' ? String(value) : value)));
}

main(...process.argv.slice(2)).then(() => process.exit(0), (error) => { console.error(error); process.exit(1); });
