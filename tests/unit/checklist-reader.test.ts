import { describe, expect, it } from 'vitest'
import { readChecklist } from '../../electron/sheets/checklist/read-checklist.ts'
import { openWorkbook } from '../../electron/sheets/read/open.ts'

async function read(lines, choice = {}) {
  return readChecklist(await openWorkbook({ name: 'lista.csv', data: Buffer.from(lines.join('\n')) }), choice)
}

const names = ({ entries }) => entries.map(({ scientific_name }) => scientific_name)

describe('a checklist of hosts', () => {
  it('is read under a title, without authorship, with the class that its orders imply', async () => {
    const { entries, preview } = await read([
      'Morcegos do parque',
      '',
      'ORDEM;Família;Nome científico;Nome popular;Sinônimos',
      'CHIROPTERA;Phyllostomidae Gray, 1825;Artibeus (Artibeus) lituratus (Olfers, 1818);"morcego, Morcego, andirá";Phyllostomus lituratus Olfers, 1818',
      'ORDEM;Família;Nome científico;Nome popular;Sinônimos',
      'Chiroptera;Molossidae;MOLOSSUS MOLOSSUS;-;',
    ])
    expect(preview.counts).toEqual({ names: 2, synonyms: 1, other_ranks: 0, repeated: 0, problems: 0 })
    expect(entries[0]).toEqual({
      scientific_name: 'Artibeus lituratus',
      vernacular_name: 'morcego, andirá',
      classe: 'Mammalia',
      order: 'Chiroptera',
      family: 'Phyllostomidae',
      genus: 'Artibeus',
      type: null,
      parent_name: null,
      former_names: ['Phyllostomus lituratus'],
    })
    expect(entries[1]).toMatchObject({ scientific_name: 'Molossus molossus', vernacular_name: null })
  })

  it('joins genus and epithet, and leaves out the other ranks', async () => {
    const list = await read([
      'Categoria,Gênero,Espécie',
      'Gênero,Rhea,',
      'Espécie,Rhea,americana',
      'Subespécie,Rhea,americana',
    ])
    expect(names(list)).toEqual(['Rhea americana'])
    expect(list.preview.counts.other_ranks).toBe(2)
  })

  it('does not take a column of threat categories for ranks', async () => {
    expect(names(await read(['Espécie,Categoria', 'Panthera onca,VU', 'Puma concolor,NT']))).toHaveLength(2)
  })

  it('never takes the synonyms for the names', async () => {
    expect(names(await read(['Ordem,Sinônimos', 'Carnivora,Felis concolor']))).toEqual([])
  })

  it('keeps the first name of a list with no header', async () => {
    expect(names(await read(['Panthera onca', 'Puma concolor']))).toEqual(['Panthera onca', 'Puma concolor'])
  })

  it('files a synonym under its valid name, whichever row comes first', async () => {
    const { entries, preview } = await read([
      'scientificName,acceptedNameUsage,taxonomicStatus,vernacularName',
      'Bufo marinus,Rhinella marina,synonym,sapo-boi',
      'Rhinella marina,Rhinella marina,accepted,cururu',
      'Rhinella marina,,accepted,',
    ])
    expect(entries).toMatchObject([
      {
        scientific_name: 'Rhinella marina',
        vernacular_name: 'cururu, sapo-boi',
        former_names: ['Bufo marinus'],
      },
    ])
    expect(preview.counts).toMatchObject({ names: 1, synonyms: 1, repeated: 1 })
  })

  it('names the cell of each row that it cannot use', async () => {
    const { preview } = await read([
      'Família,Espécie,taxonomicStatus',
      'Felidae,Puma concolor,',
      'Felidae,Lista revisada em outubro deste ano,',
      'Felidae,,valid',
      'Felidae,Felis concolor,synonym',
      'Felidae,123 456,',
    ])
    expect(preview.counts).toMatchObject({ names: 1, problems: 4 })
    expect(preview.problems).toEqual([
      expect.stringMatching(/^lista!B3: "Lista revisada.*" não é um nome científico/),
      'lista!B4: Falta o nome científico.',
      expect.stringMatching(/^lista!C5: "Felis concolor" não é um nome válido/),
      'lista!B6: "123 456" não é um nome científico.',
    ])
  })

  it('asks for the column that it cannot guess, and obeys the answer', async () => {
    const lines = ['Ordem,Bicho', 'Carnivora,PUMA CONCOLOR']
    expect((await read(lines)).preview.blocker).toContain('Escolha a coluna do nome científico')
    expect(names(await read(lines, { columns: { name: 1 } }))).toEqual(['Puma concolor'])
  })
})

describe('a checklist of pathogens', () => {
  it('takes the category from a column, and refuses one that is none', async () => {
    const { entries, preview } = await read([
      'Patógeno,Tipo',
      'Leptospira santarosai,bacteria',
      'Giardia spp.,protozoário',
      'Prototheca bovis,alga',
    ])
    expect(entries.map(({ scientific_name, type }) => [scientific_name, type])).toEqual([
      ['Leptospira santarosai', 'Bactéria'],
      ['Giardia spp.', 'Parasita'],
    ])
    expect(preview.problems).toEqual([expect.stringMatching(/^lista!B4: "alga" não é uma categoria/)])
  })

  it('asks for the category when nothing tells it', async () => {
    const lines = ['Patógeno', 'Leptospira santarosai']
    expect((await read(lines)).preview.blocker).toContain('categoria')
    expect((await read(lines, { group: 'Bactéria' })).entries).toMatchObject([{ type: 'Bactéria' }])
  })
})
