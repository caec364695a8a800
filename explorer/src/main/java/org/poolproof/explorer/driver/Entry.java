package org.poolproof.explorer.driver;

import java.util.List;

/**
 * The code to explore.
 *
 * @param owner the binary name of a class
 * @param methods those to call in turn, each without parameters and written {@code CLASS#METHOD}; one instance of
 *     {@code owner} serves those that are not static
 */
public record Entry(String owner, List<String> methods) {}
