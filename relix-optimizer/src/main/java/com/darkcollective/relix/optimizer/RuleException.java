package com.darkcollective.relix.optimizer;

import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;

/** A user's rule failed, changed a heading, or gave a plan that is not valid. The message names the rule. */
public final class RuleException extends RelixException {
    private static final long serialVersionUID = 1L;

    private final String code;

    public RuleException(String code, String problem, SourceLocation location) {
        super("the rule " + code + " " + problem, location);
        this.code = code;
    }

    public String code() {
        return code;
    }
}
