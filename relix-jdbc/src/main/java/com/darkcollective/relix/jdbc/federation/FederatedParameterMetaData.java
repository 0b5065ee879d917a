package com.darkcollective.relix.jdbc.federation;

import com.darkcollective.relix.ast.Type;
import java.lang.reflect.Method;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A {@link ParameterMetaData}. */
final class FederatedParameterMetaData extends JdbcObject<ParameterMetaData> {
    private final List<Type> types;

    FederatedParameterMetaData(List<Type> types) {
        super(ParameterMetaData.class);
        this.types = types;
    }

    public int getParameterCount() {
        return types.size();
    }

    @Override
    @Nullable
    Object otherwise(Method method, @Nullable Object[] arguments) throws SQLException {
        JdbcType type = JdbcType.of(Faults.at(types, (Integer) Objects.requireNonNull(arguments[0]), "parameter"));
        return switch (method.getName()) {
            case "getParameterType" -> type.code();
            case "getParameterTypeName" -> type.name();
            case "getParameterClassName" -> type.javaClass().getName();
            case "getParameterMode" -> ParameterMetaData.parameterModeIn;
            case "getPrecision" -> type.precision();
            case "getScale" -> type.scale();
            case "isNullable" -> ParameterMetaData.parameterNullable;
            case "isSigned" -> type.isNumber();
            default -> super.otherwise(method, arguments);
        };
    }
}
