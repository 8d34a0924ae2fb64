// Rewrites the README's workbook: `node build/generate-example.mjs`. Every animal, tube and result is fictitious.
// The cells are typed as a lab types them: a title, several forms of date, a unit in a cell, names without accents.
import { fileURLToPath } from 'node:url'
import ExcelJS from 'exceljs'

const TITLE = 'Campanha de morcegos: DADOS FICTÍCIOS, apenas para exemplo'
const HEADER =
  'Animal;Instituição;Espécie;Sexo;Peso;Data de captura;UF;Município;Amostra;Alíquota;Freezer;Caixa;Posição;Coronaviridae'
const ROWS = [
  'M-01;EXEMPLO;Desmodus rotundus;♀;32,5 g;5/3/2024;sp;MAIRIPORA;Sangue;1;F1;C1;A1;neg',
  'M-01;EXEMPLO;Desmodus rotundus;♀;32,5 g;5/3/2024;sp;MAIRIPORA;Fezes;1;F1;C1;A2;POS',
  'M-02;EXEMPLO;Artibeus literatus;M;68;25 de março de 2024;Paraná;Londrina;Fezes;1;F1;C1;A3;não detectado',
]

const workbook = new ExcelJS.Workbook()
const sheet = workbook.addWorksheet('Campo')
sheet.addRow([TITLE]).font = { bold: true, size: 14 }
sheet.addRow(HEADER.split(';')).font = { bold: true }
sheet.addRows(ROWS.map((row) => row.split(';')))
for (const column of sheet.columns) column.width = 20
await workbook.xlsx.writeFile(fileURLToPath(new URL('../resources/example/morcegos.xlsx', import.meta.url)))
