export interface Named {
  name: string;
  location: string | null;
}

const MAX_LETTERS = 40;

const foldersOf = ({ location }: Named) => location?.split('/').slice(0, -1).reverse() ?? [];

/** For each capture, what tells it from others of its name: the nearest folder that does, or else its number. */
export function distinctions(captures: readonly Named[]): string[] {
  return captures.map((capture) => {
    const namesakes = captures.filter(({ name }) => name === capture.name);
    if (namesakes.length === 1) return '';
    const others = namesakes.filter((other) => other !== capture).map(foldersOf);
    const folders = foldersOf(capture);
    const depth = folders.findIndex((_, at) =>
      others.every((other) => folders.slice(0, at + 1).some((folder, up) => folder !== other[up])),
    );
    if (depth < 0) return `#${namesakes.indexOf(capture) + 1}`;
    // Folders that all of them have in the same place say nothing.
    const telling = folders.slice(0, depth + 1).filter((folder, up) => others.some((other) => other[up] !== folder));
    return telling.reverse().join('/');
  });
}

/** The end of a name holds the number of its run, so a long one loses its middle. */
export function shortened(name: string): string {
  const letters = [...name];
  const half = MAX_LETTERS / 2;
  return letters.length > MAX_LETTERS
    ? `${letters.slice(0, half - 1).join('')}…${letters.slice(-half).join('')}`
    : name;
}
