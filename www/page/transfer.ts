// Ways out of the page: downloads and the clipboard.

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Uses the copy command because plain-HTTP pages, common in classrooms, have no `navigator.clipboard`. */
export function copyText(text: string): boolean {
  const supply = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener('copy', supply, true);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', supply, true);
  return copied;
}
