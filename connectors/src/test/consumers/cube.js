// Compiles a folder of Cube models, and prints the SQL that Cube makes for every dimension with every measure.
const fs = require('fs');
const path = require('path');
const { prepareCompiler, PostgresQuery } = require('@cubejs-backend/schema-compiler');

async function main(folder, output) {
  const files = fs.readdirSync(folder).map((fileName) => ({ fileName, content: fs.readFileSync(path.join(folder, fileName), 'utf8') }));
  const compilers = prepareCompiler({ localPath: () => folder, dataSchemaFiles: async () => files }, { nativeInstance: { newJinjaEngine: () => ({}) } });
  await compilers.compiler.compile();
  const cubes = compilers.cubeEvaluator.evaluatedCubes;
  const answers = [];
  for (const [name, cube] of Object.entries(cubes).filter(([, cube]) => Object.keys(cube.measures).length)) {
    const measures = Object.entries(cube.measures);
    const ask = (levels) => {
      const query = new PostgresQuery(compilers, {
        measures: measures.map(([measure]) => `${name}.${measure}`),
        dimensions: levels.map((level) => level.path),
        timezone: 'UTC',
      });
      answers.push({
        model: cube.title,
        by: levels.map((level) => level.names),
        measures: measures.map(([, measure]) => measure.title),
        sql: query.buildSqlAndParams()[0],
      });
    };
    ask([]);
    for (const holder of [name, ...cube.joins.map((join) => join.name)]) {
      const levels = Object.entries(cubes[holder].dimensions)
        .filter(([, dimension]) => !dimension.primaryKey)
        .map(([member, dimension]) => ({ path: `${holder}.${member}`, names: [dimension.meta.dimension, dimension.title] }));
      levels.forEach((level) => ask([level]));
      for (const hierarchy of cubes[holder].evaluatedHierarchies || []) {
        ask(hierarchy.levels.map((wanted) => levels.find((level) => level.path === wanted)));
      }
    }
  }
  fs.writeFileSync(output, JSON.stringify(answers));
}

main(...process.argv.slice(2)).then(() => process.exit(0), (error) => { console.error(error); process.exit(1); });
