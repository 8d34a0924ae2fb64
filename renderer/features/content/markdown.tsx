import { Title } from '@mantine/core'
import { type Block, spansOf } from '../../../electron/domain/content/markdown.ts'
import classes from './markdown.module.css'

function Rich({ text }: { text: string }) {
  return spansOf(text).map((span, index) =>
    span.bold ? <strong key={index}>{span.text}</strong> : span.text,
  )
}

type Images = Record<string, string>

function BlockView({ block, images }: { block: Block; images: Images }) {
  switch (block.type) {
    case 'heading':
      return (
        <Title order={block.level <= 2 ? 2 : 3}>
          <Rich text={block.text} />
        </Title>
      )
    case 'paragraph':
      return (
        <p>
          <Rich text={block.text} />
        </p>
      )
    case 'list': {
      const items = block.items.map((item, index) => (
        <li key={index}>
          <Rich text={item} />
        </li>
      ))
      return block.start === null ? <ul>{items}</ul> : <ol start={block.start}>{items}</ol>
    }
    case 'image':
      return (
        <figure>
          {Object.hasOwn(images, block.source) && <img src={images[block.source]} alt="Captura de tela" />}
          <figcaption>{block.caption}</figcaption>
        </figure>
      )
  }
}

/** Only the given `images`, which ship with the app, are ever loaded. */
export function Markdown({ blocks, images = {} }: { blocks: Block[]; images?: Images }) {
  return (
    <div className={classes.prose}>
      {blocks.map((block, index) => (
        <BlockView key={index} block={block} images={images} />
      ))}
    </div>
  )
}
