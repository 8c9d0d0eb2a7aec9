/* Text on standard output, wrapped between words. */
#ifndef APP_PROSE_H
#define APP_PROSE_H

void prose_paragraph(const char *text);

/* A term, with its explanation in a column that starts at `indent`. */
void prose_entry(const char *term, int indent, const char *text);

#endif
